"""The simulated CronJob and Job controllers."""

from fleettui.demo.controllers.cluster import DemoCluster, path_of, reference_to
from fleettui.demo.controllers.pods import Pod, pod_template
from fleettui.demo.controllers.workloads import with_labels
from fleettui.model.objects import Object, name_of

_HISTORY = {"Complete": 3, "Failed": 1}
_COMPLETIONS_REACHED = "CompletionsReached", "Reached expected number of succeeded pods"
_BACKOFF_LIMIT = "BackoffLimitExceeded", "Job has reached the specified backoff limit"


class CronJob:
    """A simulated CronJob. It runs one Job at a time, of one pod that is not retried."""

    def __init__(self, cluster: DemoCluster, path: str, schedule: str) -> None:
        self._cluster = cluster
        template = pod_template(path.partition("/")[2], "3.2.0", "data", restartPolicy="Never")
        self._job_spec: Object = {"backoffLimit": 0, "template": template}
        spec = {
            "schedule": schedule,
            "timeZone": "Etc/UTC",
            "concurrencyPolicy": "Forbid",
            "suspend": False,
            "jobTemplate": {"metadata": {}, "spec": self._job_spec},
            "successfulJobsHistoryLimit": _HISTORY["Complete"],
            "failedJobsHistoryLimit": _HISTORY["Failed"],
        }
        self.obj = cluster.new("batch/v1", "CronJob", path, spec=spec, status={})
        self._finished: dict[str, list[tuple[Object, Pod]]] = {"Complete": [], "Failed": []}
        cluster.register(path, self)

    def start_job(self) -> Pod:
        cluster = self._cluster
        job = cluster.new(
            "batch/v1", "Job", f"{path_of(self.obj)}-{cluster.now // 60}", owner=self.obj
        )
        name = name_of(job)[1]
        selector = {"batch.kubernetes.io/controller-uid": job["metadata"]["uid"]}
        labels = selector | {"batch.kubernetes.io/job-name": name, "job-name": name}
        template = with_labels(self._job_spec["template"], labels)
        job["metadata"]["labels"] = template["metadata"]["labels"]
        job["spec"] = self._job_spec | {
            "completions": 1,
            "parallelism": 1,
            "completionMode": "NonIndexed",
            "suspend": False,
            "selector": {"matchLabels": selector},
            "template": template,
        }
        job["status"] = {
            "startTime": cluster.timestamp,
            "active": 1,
            "ready": 1,
            "terminating": 0,
            "uncountedTerminatedPods": {},
        }
        pod = Pod(cluster, job, f"{name}-{cluster.suffix()}", template).schedule()
        pod.start()
        self.obj["status"].update(active=[reference_to(job)], lastScheduleTime=cluster.timestamp)
        cluster.put(job, pod.obj, self.obj)
        return pod

    def finish_job(self, pod: Pod, *, succeeded: bool) -> None:
        cluster, job = self._cluster, pod.owner
        del job["status"]["active"], self.obj["status"]["active"]
        if succeeded:
            pod.exit(0, "Completed")
            job["status"].update(ready=0, succeeded=1, completionTime=cluster.timestamp)
            self.obj["status"]["lastSuccessfulTime"] = cluster.timestamp
            decision, outcome, why = "SuccessCriteriaMet", "Complete", _COMPLETIONS_REACHED
        else:
            pod.exit(1, "Error")
            job["status"].update(ready=0, failed=1)
            cluster.warn(job, "job-controller", *_BACKOFF_LIMIT)
            decision, outcome, why = "FailureTarget", "Failed", _BACKOFF_LIMIT
        for name in (decision, outcome):
            cluster.set_condition(job["status"], name, True, *why, lastProbeTime=cluster.timestamp)
        cluster.put(pod.obj, job, self.obj)
        kept = self._finished[outcome]
        kept.append((job, pod))
        if len(kept) > _HISTORY[outcome]:
            old_job, old_pod = kept.pop(0)
            cluster.delete(old_job, old_pod.obj)
