"""Schedules are read as Kubernetes reads them, and scripts can ask when a run is due."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleettui.engine.library import RuleLibrary
from fleettui.model.cron import parse_schedule
from fleettui.model.errors import InputError
from fleettui.model.objects import GroupKind
from fleettui.model.times import format_instant, parse_instant
from tests.rules.rule_files import thing, write

THURSDAY = parse_instant("2026-01-01T00:00:00Z")


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("5/20 * * * *", "2026-01-01T00:05"),
        ("0 9 ? * MON-wed", "2026-01-05T09:00"),
        ("0 0 13 * 5", "2026-01-02T00:00"),  # either day field is enough
        ("0 0 */10 * 6", "2026-01-03T00:00"),  # a step is no star
        ("0 0 29 feb *", "2028-02-29T00:00"),
        ("@weekly", "2026-01-04T00:00"),
        ("@every 1h30m", "2026-01-01T01:30"),
        ("CRON_TZ=Asia/Kolkata 0 6 * * *", "2026-01-01T00:30"),
    ],
)
def test_the_next_run(text, due):
    assert format_instant(parse_schedule(text).next(THURSDAY)) == f"{due}:00Z"


@pytest.mark.parametrize(
    "text",
    ["", "* * * *", "61 * * * *", "0 0 L * *", "*/0 * * * *", "@every day", "TZ=../x @daily"],
)
def test_what_is_no_schedule_is_refused(text):
    with pytest.raises(InputError):
        parse_schedule(text)


@given(
    hours=st.sets(st.integers(0, 4), min_size=1, max_size=2),
    zone=st.sampled_from(["Europe/Berlin", "America/New_York", "Asia/Kolkata"]),
    day=st.sampled_from(["2026-03-08", "2026-03-29", "2026-10-25", "2026-11-01"]),
    offset=st.integers(-16, 16),
)
def test_a_run_is_due_whenever_the_wall_clock_shows_its_time(hours, zone, day, offset):
    schedule = parse_schedule(f"30 {','.join(map(str, hours))} * * *", zone)
    start = parse_instant(f"{day}T00:00:00Z") + offset * 1800

    def first_match(step):
        instants = (start + count * step for count in range(1, 200))
        clocks = (datetime.fromtimestamp(each, ZoneInfo(zone)) for each in instants)
        return next(c.timestamp() for c in clocks if c.minute == 30 and c.hour in hours)

    assert schedule.next(start) == first_match(1800)
    assert schedule.previous(start) == first_match(-1800)


@pytest.mark.parametrize(
    ("call", "told"),
    [
        ("cronNext('@hourly', 10)", "3600"),
        ("cronPrevious('0 2 * * *', 86400, 'Etc/GMT-1')", "3600"),
        ("require('cron').previous('@hourly', 7200)", "3600"),
        ("require('cron').previous('@hourly', 7260)", "nil"),
        ("cronNext('@hourly', 1e300)", "nil"),
        ("select(2, cronNext('soon', 0))", "the schedule 'soon' does not have five fields"),
    ],
)
def test_a_script_can_ask(tmp_path, call, told):
    script = f"return {{status = 'Healthy', message = tostring({call} or nil)}}"
    write(tmp_path / "example.io/Widget/health.lua", script)
    checks = RuleLibrary([tmp_path]).rules.checks_for(GroupKind("example.io", "Widget"), {})
    assert told in checks.judge(thing(), 0).verdict.message
