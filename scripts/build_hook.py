"""Compile the French catalogs into the wheel, which may be installed where none can write."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CatalogsHook(BuildHookInterface):
    def initialize(self, version, build_data):
        catalogs = runpy.run_path(str(Path(self.root, "dicebox/core/catalogs.py")))
        for package in ("dicebox", "tui/dicebox_tui"):
            catalogs["load_catalog"](Path(self.root, package), "fr")
            build_data["artifacts"].append(f"/{package}/fr.mo")
