"""numba, with a folder in which it can keep what it compiles. Importing this is slow."""

import atexit
import sys
from collections.abc import Callable
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any, cast

from llvmlite import ir
from numba import config, njit, types
from numba.extending import intrinsic

from searchlab.core.folders import cache_folder, can_write_in

__all__ = ["njit", "prefetch"]


def kernel_folder() -> str:
    """Empty means beside our code. On Windows, numba would try a read-only folder for ever."""
    is_bundle = getattr(sys, "frozen", False)
    if not is_bundle and can_write_in(Path(__file__).parent):
        return ""
    # In a bundle, a kernel is valid only for the program that compiled it.
    folder = cache_folder() / (Path(sys.executable).stem if is_bundle else "kernels")
    if folder.is_absolute() and can_write_in(folder):
        return str(folder)
    temporary = mkdtemp(prefix="searchlab-")
    atexit.register(rmtree, temporary, ignore_errors=True)
    return temporary


def _compile_prefetch(_typing: object, array: Any, _index: Any) -> tuple[Any, Any]:
    def emit(context: Any, builder: Any, _signature: object, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.gep(data, [arguments[1]])
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        for_reading, into_every_cache, as_data = number(0), number(3), number(1)
        builder.call(instruction, [address, for_reading, into_every_cache, as_data])

    return types.void(array, types.int64), emit


# In compiled code, `prefetch(array, index)` starts to load an item, and does not wait for it.
# It is only a hint to the processor, so an index outside the array does no harm.
prefetch = cast(Callable[[Any, int], None], intrinsic(_compile_prefetch))

config.CACHE_DIR = config.CACHE_DIR or kernel_folder()  # type: ignore[attr-defined]
