"""The main job, on two real API servers with their controllers."""

from tests.support import objects
from tests.support.command import entry, report
from tests.support.control_plane import free_port, write_kubeconfig
from tests.support.scraping import scrape, values
from tests.support.terminal import Terminal


def test_a_deployment_breaks_and_heals_on_screen_in_the_report_and_in_metrics(east, west, tmp_path):
    namespace = west.namespace(east.namespace())
    web = objects.deployment("web", namespace)
    for server in (east, west):
        server.apply(web)
        objects.set_pods(server, web, objects.running())
    kubeconfig, port = write_kubeconfig(tmp_path / "kubeconfig", east, west), free_port()
    options = ["--kubeconfig", kubeconfig, "--all-contexts", "-n", namespace]

    def counted(cluster, status):
        labels = {"cluster": cluster, "group": "apps", "kind": "Deployment", "status": status}
        return values(scrape(port), "fleettui_resources", **labels)

    def reported():
        return {
            name: entry(item, "Deployment", "web")["status"]
            for name, item in report(*options).items()
        }

    def own_series():
        return values(scrape(port), "fleettui_resource_health", kind="Deployment", name="web")

    with Terminal(*options, "--metrics-address", f"127.0.0.1:{port}") as screen:
        screen.sees("No problems", "8 Healthy")
        assert counted("west", "Healthy") == [1]
        assert reported() == {"east": "Healthy", "west": "Healthy"}

        objects.set_pods(west, web, objects.crashing(exit_code=3))
        screen.sees_row("Down", f"deploy {namespace}/web", "west", "crash-loops")
        screen.until(lambda: counted("west", "Degraded") == [1])
        assert counted("east", "Healthy") == [1]
        assert own_series() == [1]
        assert reported() == {"east": "Healthy", "west": "Degraded"}
        screen.press("enter")
        screen.sees(f"Deployment {namespace}/web Degraded", "exit 3", "builtin/apps/Deployment")

        objects.set_pods(west, web, objects.pod_status("Running", {"running": {}}, ready=True))
        screen.sees(f"Deployment {namespace}/web Healthy")
        screen.press("escape")
        screen.sees("No problems")
        assert (counted("west", "Healthy"), counted("west", "Degraded")) == ([1], [0])
        assert own_series() == []
        assert reported() == {"east": "Healthy", "west": "Healthy"}
        screen.press("q")
        assert screen.exit_code() == 0
