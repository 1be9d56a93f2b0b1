"""Opens pages, so that pages need not know each other. Each is imported when it is first opened."""

import time
from importlib import import_module

from fleettui.analysis.applications.status import ApplicationStatus, standings_of
from fleettui.analysis.diagnosis.causes import diagnose
from fleettui.analysis.diagnosis.links import dependencies
from fleettui.model import kinds
from fleettui.model.errors import InputError
from fleettui.model.problem import Problem
from fleettui.store.records import Record
from fleettui.ui.pages.page import Focus, Page
from fleettui.ui.session import Session

# Each is the id of the action that opens it, and names its module and its class.
VIEWS = ("problems", "resources", "clusters", "profiles", "nodes", "timeline", "rules")


class Routes:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._views: dict[str, Page] = {}
        self.current_view = ""

    def view(self, name: str) -> Page:
        """A view keeps its cursor, sort order and filter while others are shown."""
        if name not in self._views:
            module = import_module(f"fleettui.ui.pages.{name}")
            self._views[name] = getattr(module, f"{name.capitalize()}Page")(self._session)
        self.current_view = name
        self._session.start_over(self._views[name])
        return self._views[name]

    def resources(self, filter_text: str) -> None:
        from fleettui.ui.pages.resources import ResourcesPage

        page = ResourcesPage(self._session)
        page.set_scope(filter_text)
        page.keeps_scope = True
        self._session.push(page)

    def problem(self, problem: Problem) -> None:
        from fleettui.ui.pages.clusters import ClusterPage
        from fleettui.ui.pages.nodes import page_for_problem
        from fleettui.ui.pages.profiles import ProfilePage

        if page := page_for_problem(self._session, problem):
            self._session.push(page)
        elif problem.records:
            self.describe(problem.records[0])
        elif standing := self._standing_behind(problem):
            self._session.push(ProfilePage(self._session, standing))
        elif problem.clusters:
            self._session.push(ClusterPage(self._session, problem.clusters[0]))
        else:
            self.view("rules")

    def _standing_behind(self, problem: Problem) -> ApplicationStatus | None:
        fleet, (topic, *_, name) = self._session.fleet, problem.subject
        profile = fleet.profiles.get(name) if topic == "profile" else None
        found = standings_of(fleet, profile, time.time()) if profile else ()
        return next((each for each in found if each.cluster in problem.clusters), None)

    def describe(self, record: Record) -> None:
        from fleettui.ui.pages.objects import WhyPage

        self._session.push(WhyPage(self._session, record))

    def events(self, record: Record) -> None:
        from fleettui.ui.pages.objects import EventsPage

        self._session.push(EventsPage(self._session, record))

    def yaml(self, record: Record) -> None:
        from fleettui.ui.pages.objects import YamlPage

        self._session.push(YamlPage(self._session, record))

    def contexts(self) -> None:
        from fleettui.ui.pages.contexts import ContextsPage

        if (kubeconfig := self._session.monitor.kubeconfig) is None:
            raise InputError("there are no contexts to choose from when reading files")
        self._session.push(ContextsPage(self._session, kubeconfig.config))

    def logs(self, focus: Focus, previous: bool | None = None) -> None:
        from fleettui.ui.pages.logs import LogsPage

        pod, container = self.pod_behind(focus)
        self._session.push(LogsPage(self._session, pod, container, previous))

    def pod_behind(self, focus: Focus) -> Focus:
        """The pod at fault, or else any of the object's pods."""
        record, fleet = focus.record, self._session.fleet
        cluster = fleet.clusters.get(record.cluster)
        if record.group_kind == kinds.POD and record.body:
            return focus
        if cluster and record.group_kind != kinds.NODE:
            chain = diagnose(cluster, record, record.judged_at).chain
            near = [
                each
                for start in (record, *dependencies(cluster, record))
                for each in (start, *cluster.relations.descendants(start))
            ]
            for pod in (
                *chain,
                *sorted(near, key=lambda each: (each.finished, -(each.created or 0))),
            ):
                if pod.group_kind == kinds.POD and pod.body:
                    return Focus(pod)
        raise InputError(f"{fleet.title(record)} has no pod to take logs from")
