"""An updated golden agrees with any header or rule, right or wrong. So each is in a case that runs."""

from hipify.registry import rules
from hipify.report.roundtrip import translated
from tests.corpus import CASES, RUNNING, for_each
from tests.support_headers import HEADERS

ONLY_INCLUDES = "computes nothing: it includes the standard library's header"
NO_IMAGES = "the emulator has no textures or surfaces"
PROFILER = "only a profiler sees what it does"
ONLY_CASTS = "computes nothing: it casts arguments"
ONLY_ACCEPTS = "computes nothing: it lets the compiler take what nvcc does"
ON_THE_HOST = "tests/language/test_host_results.py runs it"
WITH_SMI = "tests/tables/test_nvml.py runs it"
HEADERS_NOT_RUN = {
    "argument_types.h": ONLY_CASTS,
    "array_on_device.h": ONLY_ACCEPTS,
    "blas.h": "needs rocBLAS's kernels",
    "blas_lt.h": "tests/tables/test_blas_lt.py runs it",
    "const_functor.h": ONLY_ACCEPTS,
    "distinct_handles.h": ONLY_CASTS,
    "fft.h": ONLY_CASTS,
    "fp6.h": "computes nothing: it includes HIP's header",
    "from_c.h": "computes nothing: it declares types",
    "gl_interop.h": "computes nothing: it includes headers",
    "glm.h": ONLY_ACCEPTS,
    "glm_pointers.h": ONLY_ACCEPTS,
    "host_qualifiers.h": ON_THE_HOST,
    "host_throw.h": ONLY_ACCEPTS,
    "lambda_traits.h": ONLY_ACCEPTS,
    "nccl_fp8.h": "computes nothing: it names RCCL's constants",
    "nvml_devices.h": WITH_SMI,
    "nvml_queries.h": WITH_SMI,
    "nvml_session.h": WITH_SMI,
    "nvml_types.h": WITH_SMI,
    "nvtx.h": PROFILER,
    "nvtx_loader.h": ON_THE_HOST,
    "nvtx_scopes.h": PROFILER,
    "rand.h": ONLY_CASTS,
    "solver.h": "needs hipSOLVER's handles",
    "sparse.h": ONLY_CASTS,
    "std_cassert.h": ONLY_INCLUDES,
    "std_cfloat.h": ONLY_INCLUDES,
    "std_climits.h": ONLY_INCLUDES,
    "std_cstddef.h": ONLY_INCLUDES,
    "std_initializer_list.h": ONLY_INCLUDES,
    "std_optional.h": ONLY_INCLUDES,
    "std_ratio.h": ONLY_INCLUDES,
    "surfaces.h": NO_IMAGES,
    "textures.h": NO_IMAGES,
    "wavefront_size.h": "tests/compat/test_torch_builds.py runs it",
}
RULES_NOT_RUN = {
    "host.host_compilers": ON_THE_HOST,
    "host.integer_handles": ONLY_CASTS,
    "language.extensions": ONLY_ACCEPTS,
    "language.host_pass": ONLY_ACCEPTS,
    "language.images": NO_IMAGES,
    "language.standard_arrays": ONLY_ACCEPTS,
    "libraries.compute_types": "needs rocBLAS's kernels",
    "libraries.const_arrays": "needs rocBLAS's kernels or hipRTC",
    "libraries.cub_functors": ONLY_ACCEPTS,
    "libraries.cub_namespace": ONLY_ACCEPTS,
    "libraries.distinct_handles": ONLY_CASTS,
    "libraries.header_only": ON_THE_HOST,
    "libraries.internal_namespace": ONLY_ACCEPTS,
    "libraries.nccl": "needs RCCL",
    "libraries.runtime_source": "needs hipRTC",
    "libraries.struct_tags": "only changes the name of a type",
}


@for_each(RUNNING)
def test_recording_is_of_this_input(case):
    assert case.recording, "on a machine with an NVIDIA GPU, run `python -m scripts.record_corpus`"


def test_every_recording_is_compared():
    assert [case.name for case in CASES if (case.folder / "printed.txt").exists() and not case.runs] == []


def test_every_header_is_in_a_case_that_runs():
    running = {path.name for case in RUNNING for path in case.support}
    assert set(HEADERS) - running == HEADERS_NOT_RUN.keys()


def rewriting(case, candidates):
    """Those of the rules without which the case's translation would differ."""

    def without(names):
        skipped = (*case.settings.skip_rules, *names)
        return translated(case.folder / "cuda", case.settings._replace(skip_rules=skipped)).files

    def among(names):
        if not names or without(names) == whole:
            return []
        half = len(names) // 2
        return among(names[:half]) + among(names[half:]) if half else names

    whole = without([])
    return set(among(sorted(candidates)))


def test_every_rule_that_rewrites_is_in_a_case_that_runs():
    unseen = {rule.name for rule in rules(False)}
    for case in RUNNING:
        unseen -= rewriting(case, unseen)
    elsewhere = {name for case in CASES if not case.runs for name in rewriting(case, unseen)}
    assert elsewhere == RULES_NOT_RUN.keys()
