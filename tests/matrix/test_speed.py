"""The benchmark's counts, and the waits of our assembly, which only the hardware needs."""

import re
import subprocess

import pytest

import hipify
from scripts.count_gemm import SCRIPTS, measured


def test_a_translated_gemm_stays_near_one_written_for_the_matrix_cores(rocm_6_4):
    native, wmma, mma_sync = measured(("builtins", "wmma", "mma_sync"), "gfx90a", 32, rocm_6_4.env).values()
    assert native.cycles == wmma.cycles == mma_sync.cycles == 2 * 256**3 // 256  # 256 FLOPs in a cycle
    assert wmma.instructions < 2 * native.instructions
    assert mma_sync.instructions < 6 * native.instructions


def registers(operand):
    match = re.match(r"v\[?(\d+)(?::(\d+))?", operand)
    return set(range(int(match[1]), int(match[2] or match[1]) + 1)) if match else set()


def wait_between(writer, reader, is_the_sum):
    """From the table of waits in the instruction set of MI300, for its shortest matrix instructions."""
    if writer.startswith("v_mfma"):
        return 2 if reader.startswith("v_mfma") and is_the_sum else 5
    return 2 if writer.startswith("v_") and (reader.startswith("v_mfma") or "bank_mask" in reader) else 0


def early_uses(assembly):
    """Along the path of a whole wavefront, and then along that of a warp alone."""
    whole = re.sub(r"(?s)s_cbranch_execz \.Lhipify.*?\.Lhipify_whole", "", assembly)
    for text in (whole, re.sub(r"(?s)\.Lhipify_whole\d+:.*?\.Lhipify_done", "", assembly)):
        now, written = 0, {}
        for opcode, listed in re.findall(r"(?m)^\s*((?:[sv]|ds|global)_\w+) *(.*)", text):
            operands = list(map(registers, listed.split(", ")))
            for register in set().union(*operands) & written.keys():
                writer, when, result = written[register]
                is_read = any(register in each for each in operands[1:]) or writer.startswith("v_mfma")
                if is_read and now - when < wait_between(writer, f"{opcode} {listed}", result == operands[0]):
                    yield f"{opcode} {listed}"
            now += 1 + (int(listed) if opcode == "s_nop" else 0)
            if opcode.startswith(("v_", "ds_read", "ds_bpermute", "global_load")):
                written |= dict.fromkeys(operands[0], (opcode, now, operands[0]))


@pytest.mark.parametrize("name", ["wmma", "mma_sync"])
def test_no_result_is_used_before_the_hardware_has_it(name, rocm_7_2, tmp_path):
    hipify.translate_tree(SCRIPTS / "gemm", tmp_path / "hip")
    flags = ["-S", "-w", "-O3", "--offload-device-only", "--offload-arch=gfx942", "-DTILE=32", "-o-"]
    command = [rocm_7_2.hipcc, *flags, tmp_path / f"hip/{name}.cu"]
    assembly = subprocess.check_output(command, env=rocm_7_2.env, text=True)
    assert list(early_uses(assembly)) == []
    assert list(early_uses(assembly.replace("s_nop 4", "s_nop 3")))
