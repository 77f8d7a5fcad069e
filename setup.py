"""Declares the C kernel. All else is in pyproject.toml."""

import os
import shutil
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from glob import glob

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCES = "compiler/mmtree/kernel/c"
# Free-threaded Python has no limited API, so its kernel serves that one version.
LIMITED_API = not sysconfig.get_config_var("Py_GIL_DISABLED")
# This pass of GCC's takes a sixth of the time, and the kernel runs no faster for it. Clang has no such pass.
QUICKER = ["-fno-gcse", "-Wno-ignored-optimization-argument"]


class ParallelBuild(build_ext):
    """setuptools compiles one file of an extension at a time."""

    def build_extensions(self):
        compile_files = self.compiler.compile

        def in_parallel(sources, **options):
            # The loops on vectors take the longest, so they start first.
            ordered = sorted(sources, key=lambda source: not os.path.basename(source).startswith("kernel_"))
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda source: compile_files([source], **options)[0], ordered))

        self.compiler.compile = in_parallel
        super().build_extensions()


kernel = Extension(
    "mmtree.kernel._native",
    sorted(glob(f"{SOURCES}/**/*.c", recursive=True)),
    include_dirs=[SOURCES],
    depends=sorted(glob(f"{SOURCES}/**/*.h", recursive=True) + glob(f"{SOURCES}/**/*.inc", recursive=True)),
    define_macros=[("NDEBUG", None), ("Py_LIMITED_API", "0x030B0000") if LIMITED_API else ("Py_GIL_DISABLED", "1")],
    py_limited_api=LIMITED_API,
    libraries=["m"],
    extra_compile_args=["-std=c11", "-O2", "-g0", "-fvisibility=hidden", *QUICKER],
    # Without a compiler the install goes on, with the NumPy kernel. That would also hide a syntax error from CI.
    optional=not os.environ.get("MMTREE_REQUIRE_C"),
)
options = {"bdist_wheel": {"py_limited_api": "cp311"}} if LIMITED_API else {}

# Microsoft's compiler lacks the vector notation. Without MinGW-w64 it is tried even so, and fails like any other.
compiler = os.environ.get("CC", "gcc")
if os.name == "nt" and shutil.which(compiler):
    options["build_ext"] = {"compiler": "mingw32"}
    kernel.define_macros.append(("MS_WIN64", None))
    kernel.extra_link_args.append("-static")
    # GCC does not keep the stack aligned for AVX on Windows.
    kernel.extra_compile_args += [] if "clang" in compiler else ["-Wa,-muse-unaligned-vector-move"]

setup(ext_modules=[kernel], cmdclass={"build_ext": ParallelBuild}, options=options)
