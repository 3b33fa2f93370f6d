"""The bots' kernels as WebAssembly: Numba's own output for them, compiled for another processor.

in_pyodide/compiled.py calls the result. Each kernel gets an entry `status = entry(words)`, where the words
have 64 bits each. They hold the arguments, flattened as Numba flattens them, and then get the result.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from spadille.app.export import tools
from spadille.app.export.cache import Files, cached
from spadille.app.export.imports import module_of

_TARGET = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"
_MEMORY = tools.HERE / "memory.ll"
_EXPORTED = "spadille_"
_BUILT_FROM = "spadille/bots/", "spadille/game/", "spadille/solver/", "spadille/system/"


def kernel_files(sources: Files, with_kernels: list[str]) -> Files:
    """kernels.so and kernels.json, for the kernels in those of the sources that are named."""
    inputs = {name: sources[name] for name in sources if name.startswith((*_BUILT_FROM, *with_kernels))}
    inputs |= {path.name: path.read_bytes() for path in (Path(__file__), _MEMORY, tools.LINKER)}
    inputs |= {package: version(package).encode() for package in ("numba", "llvmlite")}
    return cached("kernels", inputs, lambda: _build([module_of(name) for name in with_kernels]))


def _build(modules: list[str]) -> Files:
    with TemporaryDirectory() as scratch:
        linker = tools.linker(Path(scratch, "linker"))
        # Numba reads its settings once, and shows no code that came from its cache. Hence a new process.
        tools.run(
            [sys.executable, "-W", "ignore", "-m", __name__, *modules],
            scratch,
            "The bots could not be compiled to WebAssembly.",
            NUMBA_OPT="0",
            NUMBA_CPU_NAME="generic",
            NUMBA_CPU_FEATURES="",
            NUMBA_DISABLE_JIT="0",
            NUMBA_CACHE_DIR=scratch,
        )
        options = "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"
        tools.run([*linker, *options, "kernels.o", "-o", "kernels.so"], scratch, "The linker failed.")
        return {name: Path(scratch, name).read_bytes() for name in ("kernels.so", "kernels.json")}


def _compiled(modules: list[str]) -> Iterator[tuple[str, Any]]:
    """Each kernel in these modules, once it has been called with the types that it will always get."""
    from numba.extending import is_jitted

    import_module("spadille.bots.expert").compile_kernels()
    for module in modules:
        for name, kernel in vars(import_module(module)).items():
            if is_jitted(kernel) and kernel.__module__ == module:
                if not kernel.signatures:
                    sys.exit(f"{module}.{name} has no signature, and `compile_kernels` does not call it.")
                yield f"{module}.{kernel.py_func.__name__}", kernel


def _described(kind: Any) -> Any:
    """A Numba type as JSON: a number's or an array's dtype and dimensions, or a list for a tuple."""
    from numba import types

    if isinstance(kind, types.BaseTuple):
        return [_described(item) for item in cast(Iterable[Any], kind)]
    if isinstance(kind, types.Array):
        return {"dtype": _described(kind.dtype)["dtype"], "dimensions": kind.ndim}
    if isinstance(kind, types.Boolean | types.Integer | types.Float):
        return {"dtype": str(types.unliteral(kind)), "dimensions": None}  # type: ignore[no-untyped-call]
    if kind == types.none:
        return None
    sys.exit(f"A kernel in the app cannot take or return {kind}.")


def _entry(name: str, overload: Any) -> str:
    from llvmlite import ir  # type: ignore[import-untyped]

    signature, word = overload.signature, ir.IntType(64)
    inner = overload.target_context.call_conv.get_function_type(signature.return_type, signature.args)
    module = ir.Module()
    entry = ir.Function(module, ir.FunctionType(inner.return_type, [word.as_pointer()]), name)
    builder = ir.IRBuilder(entry.append_basic_block())

    def slot(index: int, kind: Any) -> Any:
        return builder.bitcast(builder.gep(entry.args[0], [word(index)]), kind.as_pointer())

    def flattened(value: Any) -> Iterator[Any]:
        if isinstance(value.type, ir.Aggregate):
            for index in range(len(value.type)):
                yield from flattened(builder.extract_value(value, index))
        else:
            yield value

    # The first word gets the exception, if there is one.
    result, error, *arguments = inner.args
    answer = builder.alloca(result.pointee)
    values = [builder.load(slot(index, kind)) for index, kind in enumerate(arguments, 1)]
    kernel = ir.Function(module, inner, overload.fndesc.mangled_name)
    status = builder.call(kernel, [answer, slot(0, error.pointee), *values])
    for index, value in enumerate(flattened(builder.load(answer)), 1 + len(arguments)):
        builder.store(value, slot(index, value.type))
    builder.ret(status)
    return str(module)


def _object_file(texts: list[str]) -> bytes:
    from llvmlite import binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TARGET).create_target_machine(features=_FEATURES, opt=3, reloc="pic")
    whole, *parts = modules = [llvm.parse_assembly(text) for text in texts]
    for module in modules:
        module.triple, module.data_layout = _TARGET, str(machine.target_data)
    for part in parts:
        whole.link_in(part)
    # What no entry reaches is then dropped, such as Numba's wrappers for CPython.
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and not value.name.startswith((_EXPORTED, "llvm.")):
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(whole, passes)
    # Pyodide would look for these only when they are first called.
    for function in whole.functions:
        if function.is_declaration and function.name.startswith(("NRT_", "numba_", "Py")):
            sys.exit(f"A kernel needs {function.name}, a part of Numba that the app lacks.")
    return bytes(machine.emit_object(whole))


def _main(modules: list[str]) -> None:
    from numba import types

    texts: list[str] = [_MEMORY.read_text()]
    table: dict[str, list[dict[str, Any]]] = {}
    for name, kernel in _compiled(modules):
        table[name] = []
        for arguments, overload in kernel.overloads.items():
            texts.append(kernel.inspect_llvm(arguments))
            if isinstance(overload.signature.return_type, types.BaseNamedTuple):
                sys.exit(f"{name} returns a named tuple, which would lose its names in the app.")
            # Only another kernel can pass a bare pointer.
            if not any(isinstance(kind, types.CPointer) for kind in arguments):
                texts.append(_entry(entry := f"{_EXPORTED}{len(texts)}", overload))
                takes, gives = [_described(kind) for kind in arguments], overload.signature.return_type
                table[name].append({"entry": entry, "takes": takes, "gives": _described(gives)})
    Path("kernels.o").write_bytes(_object_file(texts))
    Path("kernels.json").write_text(json.dumps(table))


if __name__ == "__main__":
    _main(sys.argv[1:])
