"""The registry of views, and the bindings that it must not collide with."""

from fleettui.ui.keys import Action
from fleettui.ui.views import VIEWS, build_keymap


def test_every_action_and_view_has_exactly_one_binding():
    bound = [binding.action for binding in build_keymap().bindings]
    assert sorted(bound) == sorted({*Action, *(view.name for view in VIEWS)})


def test_no_default_key_is_bound_twice():
    keys = [key for binding in build_keymap().bindings for key in binding.keys]
    assert len(keys) == len(set(keys))
