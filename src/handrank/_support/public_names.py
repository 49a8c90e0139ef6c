"""Gives public classes and functions the module that users import them from."""

import sys
from collections.abc import Callable
from typing import Any, ForwardRef, TypeVar

Definition = TypeVar("Definition")


def public(module: str) -> Callable[[Definition], Definition]:
    """Set ``__module__``, so that pickles and tracebacks name no private module.

    It goes above any other decorator, and ``module`` must export the name.
    """

    def rename(definition: Any) -> Any:
        home = definition.__module__
        if isinstance(definition, type):
            # get_type_hints would look up a class's quoted annotations in its new module.
            hints = vars(definition).get("__annotations__", {})
            for name, hint in hints.items():
                text = getattr(hint, "__forward_arg__", hint)
                if isinstance(text, str):
                    hints[name] = _resolved(text, home)
        # doctest passes over whatever seems to come from another module, unless it is listed.
        vars(sys.modules[home]).setdefault("__test__", {})[definition.__name__] = definition
        definition.__module__ = module
        return definition

    return rename


def _resolved(annotation: str, module: str) -> object:
    """Evaluate an annotation now if possible: the first ``ForwardRef`` takes a millisecond."""
    try:
        return eval(annotation, vars(sys.modules[module]))
    except NameError:  # It is defined later, or only for type checkers.
        return ForwardRef(annotation, module=module, is_class=True)
