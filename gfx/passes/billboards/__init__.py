"""Pictures that stand upright on the ground, as in a 3/4 view."""

from gfx.passes.billboards.billboards import Billboards

__all__ = ["Billboards"]
