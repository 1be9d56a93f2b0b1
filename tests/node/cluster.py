"""A cluster of one real node: a control plane on loopback, and a kubelet in qemu."""

import contextlib
import subprocess

import yaml

from tests.node.disk import build_disk, unpacked_packages
from tests.node.registry import start_name_server, start_registry
from tests.node.states import ready_condition
from tests.support.binaries import require_binary
from tests.support.control_plane import CONTROLLERS, ControlPlanes, Process, free_port
from tests.support.waiting import wait_for

NODE = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "worker"}}
# With the kernel's defaults, a dozen pods stall an emulated machine for minutes.
KERNEL_OPTIONS = (
    "root=/dev/nvme0n1 rootwait rw init=/init console=ttyS0 quiet panic=-1 mitigations=off "
    "transparent_hugepage=never init_on_alloc=0 highres=off norandmaps psi=0"
)


class Cluster:
    def __init__(self, api, machine):
        self.api, self._machine = api, machine

    def on_node(self, command):
        """Types a command on the virtual machine's console."""
        self._machine.stdin.write(f"{command}\n".encode())
        self._machine.stdin.flush()

    def node(self):
        return next(iter(self.api.list("v1", "Node")), None)

    def node_is_ready(self):
        return ready_condition(self.node() or {}).get("status") == "True"


@contextlib.contextmanager
def real_cluster(folder):
    qemu = require_binary("qemu-system-x86_64", "install Debian's qemu-system-x86")
    packages, kubelet_port = unpacked_packages(), free_port()
    with contextlib.ExitStack() as stack:
        planes = ControlPlanes(folder)
        stack.callback(planes.close)
        api = _start_control_plane(stack, planes)
        registry = start_registry(planes.ca, (packages / "bin/busybox").read_bytes())
        names = start_name_server()
        for server in (registry, names):
            stack.callback(server.server_close)
            stack.callback(server.shutdown)

        disk, console = folder / "disk.img", folder / "console.log"
        build_disk(disk, packages, _node_files(api, kubelet_port))
        stack.callback(disk.unlink)
        forwards = {
            "10.0.2.100:443": api.port,
            "10.0.2.101:443": registry.server_address[1],
            "10.0.2.102:53": names.server_address[1],
        }
        command = [qemu, *_machine_options(packages, disk, kubelet_port, forwards)]
        with console.open("wb") as log:
            machine = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        stack.enter_context(machine)
        stack.callback(machine.kill)

        cluster = Cluster(api, machine)
        wait_for(
            lambda: machine.poll() is not None or cluster.node_is_ready(), 180, console.read_text
        )
        assert machine.poll() is None, console.read_text()
        # What a cloud provider would do. The API server reaches the kubelet through qemu.
        addresses = {"InternalIP": "10.0.2.15", "ExternalIP": "127.0.0.1"}
        api.set_status(
            NODE, {"addresses": [{"type": t, "address": a} for t, a in addresses.items()]}
        )
        api.patch(NODE, {"spec": {"taints": None}})
        yield cluster


def _start_control_plane(stack, planes):
    client = planes.folder / "kubelet-client.pem"
    issued = planes.ca.issue_cert("api.test", common_name="kube-apiserver")
    issued.private_key_and_cert_chain_pem.write_to_path(client)
    flags = [
        "--kubelet-preferred-address-types=ExternalIP",
        f"--kubelet-client-certificate={client}",
        f"--kubelet-client-key={client}",
    ]
    [api] = planes.start("real", flags=flags)
    api.start_controllers(f"{CONTROLLERS},nodelifecycle")
    command = [
        require_binary("kube-scheduler"),
        f"--kubeconfig={api.kubeconfig}",
        "--secure-port=0",
        "--leader-elect=false",
    ]
    stack.callback(Process(command, planes.folder / "scheduler.log").kill)
    return api


def _node_files(api, kubelet_port):
    kubeconfig = api.kubeconfig.read_text().replace(api.url, "https://api.test")
    authorities = "etc/ssl/certs/ca-certificates.crt"
    kubelet = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "port": kubelet_port,
        "authentication": {
            "x509": {"clientCAFile": f"/{authorities}"},
            "webhook": {"enabled": False},
        },
        "authorization": {"mode": "AlwaysAllow"},
        "cgroupDriver": "cgroupfs",
        "makeIPTablesUtilChains": False,
        "clusterDNS": ["10.96.0.10"],
        # Evictions for a full volume wait for this, by default a minute.
        "volumeStatsAggPeriod": "10s",
    }
    return {
        authorities: api.planes.ca.cert_pem.bytes().decode(),
        "etc/kubernetes/kubeconfig": kubeconfig,
        "etc/kubernetes/kubelet.yaml": yaml.safe_dump(kubelet),
    }


def _machine_options(packages, disk, kubelet_port, forwards):
    # With restrict=on, the machine reaches nothing but these forwards.
    network = [
        "user,model=virtio-net-pci,restrict=on,ipv6=off",
        f"hostfwd=tcp:127.0.0.1:{kubelet_port}-:{kubelet_port}",
        *(
            f"guestfwd=tcp:{address}-cmd:'{packages}/bin/busybox' nc 127.0.0.1 {port}"
            for address, port in forwards.items()
        ),
    ]
    return [
        *("-accel", "tcg,thread=single", "-cpu", "Nehalem", "-smp", "1", "-m", "3072"),
        *("-nodefaults", "-no-reboot", "-display", "none", "-serial", "stdio"),
        *("-kernel", next(packages.glob("boot/vmlinuz-*")), "-append", KERNEL_OPTIONS),
        *("-drive", f"file={disk},format=raw,if=none,id=root,cache=unsafe"),
        *("-device", "nvme,drive=root,serial=root", "-nic", ",".join(network)),
    ]
