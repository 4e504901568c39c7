"""Import from bundles of bytecode, which the page downloads when they are first needed.

A bundle is a marshalled pair: {module: (is a package, code)} and {path: bytes}. Modules load
straight from memory, because every file operation is slow in the browser.
"""

import marshal
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

HOME = "/bundles"

_modules: dict[str, tuple[bool, bytes]] = {}


def install(bundle: bytes) -> None:
    modules, files = marshal.loads(bundle)
    _modules.update(modules)
    for name, content in files.items():
        path = Path(HOME, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    # Extension modules are found as files, and the list of those is cached.
    sys.path_importer_cache.pop(HOME, None)


class _Importer:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _modules:
            return None
        place, is_package = f"{HOME}/{name.replace('.', '/')}", _modules[name][0]
        origin = f"{place}/__init__.py" if is_package else f"{place}.py"
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        spec.has_location = True
        spec.submodule_search_locations = [place] if is_package else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(_modules[module.__name__][1]), module.__dict__)


def activate() -> None:
    sys.meta_path.insert(0, _Importer())
    sys.path.append(HOME)
    # The 3-D toolkit is in a later bundle, and matplotlib remarks on its absence.
    warnings.filterwarnings("ignore", "Unable to import Axes3D")
