// Branches, calls, barriers and the EXEC mask. Divergence is the compiler's own code, so none is modelled here.
#include "instructions/opcodes.h"
#include "machine/counters.h"
#include "machine/host_calls.h"
#include "machine/stop.h"

namespace emulator {
namespace {

void jump(Wave& wave, u64 address) { wave.next = wave.kernel().module->code->at(reinterpret_cast<void*>(address)); }
u64 next_address(const Statement& statement) { return u64(statement.instruction.address) + 4; }
u64 vcc(const Wave& wave) { return read_at<u64>(&wave.s[VCC]) & low_bits(wave.lanes); }

template <auto is_taken>
const Operation* branch(Statement& statement) {
  struct Branch : Operation {
    u64 address;
    mutable Instruction* target;
  };
  const auto run = [](const Operation& self, Wave& wave) {
    const Branch& branch = static_cast<const Branch&>(self);
    if (!is_taken(wave)) return;
    if (branch.target) wave.next = branch.target;
    else jump(wave, branch.address);
    branch.target = wave.next;
  };
  statement.ignore_the_rest();
  return new Branch{{run}, next_address(statement) + 4 * i16(statement.encoding())};
}

template <class Mask, auto combine>
const Operation* save_exec(Statement& statement) {
  const u16 saved = statement.take_scalar_result();
  const ScalarSource source = statement.take_scalar_source(type_of<Mask>);
  return operation([=](Wave& wave) {
    const Mask old = wave.exec(), mask = combine(source.read<Mask>(wave), old);
    write_at(&wave.s[saved], old);
    wave.set_exec(mask);
    wave.scc = mask != 0;
  });
}

const Operation* get_pc(Statement& statement) {
  const u16 result = statement.take_scalar_result();
  return operation([=, address = next_address(statement)](Wave& wave) { write_at(&wave.s[result], address); });
}

const Operation* set_pc(Statement& statement) {
  const ScalarSource target = statement.take_scalar_source(type_of<u64>);
  return operation([=](Wave& wave) { jump(wave, target.read<u64>(wave)); });
}

const Operation* swap_pc(Statement& statement) {
  const u16 result = statement.take_scalar_result();
  const ScalarSource target = statement.take_scalar_source(type_of<u64>);
  return operation([=, address = next_address(statement)](Wave& wave) {
    jump(wave, target.read<u64>(wave));
    write_at(&wave.s[result], address);
  });
}

// The device library sleeps while it waits for the host.
const Operation* sleep(Statement& statement) {
  const u64 cycles = 64 * (statement.take_operand().value & 127);
  return operation([=](Wave& wave) {
    cycles_slept += cycles;
    serve_host_calls();
    wave.state = Wave::State::ready;
  });
}

const Operation* trap(Statement& statement) {
  constexpr u64 debugger_trap = 3;  // ROCm steps over it when there is no debugger.
  if (statement.take_operand().value == debugger_trap && statement.name == "s_trap") return decode_nothing(statement);
  return operation([](Wave&) { stop_at_trap(); });
}

// The device library's barrier for the whole grid. The operand counts the other wavefronts that come to it.
const Operation* grid_barrier(Statement& statement) {
  const u16 others = statement.take_vector_register();
  statement.take_modifier("gds");
  return operation(
      [=](Wave& wave) { wave.wait_for_grid(wave.v[others][wave.exec() ? __builtin_ctzll(wave.exec()) : 0]); });
}

void run_past_the_end(Wave&) { stop(Status::memory_fault, "memory fault: past the end of a function"); }

constexpr SpecialRow ROWS[] = {
    {"s_branch", branch<[](Wave&) { return true; }>},
    {"s_cbranch_scc0", branch<[](Wave& wave) { return !wave.scc; }>},
    {"s_cbranch_scc1", branch<[](Wave& wave) { return wave.scc; }>},
    {"s_cbranch_vccz", branch<[](Wave& wave) { return vcc(wave) == 0; }>},
    {"s_cbranch_vccnz", branch<[](Wave& wave) { return vcc(wave) != 0; }>},
    {"s_cbranch_execz", branch<[](Wave& wave) { return wave.exec() == 0; }>},
    {"s_cbranch_execnz", branch<[](Wave& wave) { return wave.exec() != 0; }>},
    {"s_getpc_b64", get_pc},
    {"s_setpc_b64", set_pc},
    {"s_swappc_b64", swap_pc},

    {"s_and_saveexec_b32", save_exec<u32, [](u32 a, u32 exec) { return a & exec; }>},
    {"s_and_saveexec_b64", save_exec<u64, [](u64 a, u64 exec) { return a & exec; }>},
    {"s_or_saveexec_b32", save_exec<u32, [](u32 a, u32 exec) { return a | exec; }>},
    {"s_or_saveexec_b64", save_exec<u64, [](u64 a, u64 exec) { return a | exec; }>},
    {"s_xor_saveexec_b32", save_exec<u32, [](u32 a, u32 exec) { return a ^ exec; }>},
    {"s_xor_saveexec_b64", save_exec<u64, [](u64 a, u64 exec) { return a ^ exec; }>},
    {"s_and_not0_saveexec_b32", save_exec<u32, [](u32 a, u32 exec) { return ~a & exec; }>},
    {"s_andn1_saveexec_b64", save_exec<u64, [](u64 a, u64 exec) { return ~a & exec; }>},
    {"s_and_not1_saveexec_b32", save_exec<u32, [](u32 a, u32 exec) { return a & ~exec; }>},
    {"s_andn2_saveexec_b64", save_exec<u64, [](u64 a, u64 exec) { return a & ~exec; }>},
    {"s_or_not1_saveexec_b32", save_exec<u32, [](u32 a, u32 exec) { return a | ~exec; }>},
    {"s_orn2_saveexec_b64", save_exec<u64, [](u64 a, u64 exec) { return a | ~exec; }>},

    {"s_endpgm", [](Statement&) { return operation([](Wave& wave) { wave.end(); }); }},
    {"s_barrier", [](Statement&) { return operation([](Wave& wave) { wave.wait_for_block(); }); }},
    {"ds_gws_barrier", grid_barrier},
    {"s_sleep", sleep},
    {"s_trap s_sethalt", trap},

    // Each instruction is complete before the next starts, and there are no caches.
    {"s_nop v_nop ds_nop s_clause s_delay_alu s_setprio s_set_inst_prefetch_distance s_wakeup", decode_nothing},
    {"s_waitcnt s_waitcnt_depctr s_waitcnt_expcnt s_waitcnt_lgkmcnt s_waitcnt_vmcnt s_waitcnt_vscnt", decode_nothing},
    {"s_dcache_inv s_dcache_inv_vol s_dcache_wb s_dcache_wb_vol s_icache_inv s_gl1_inv", decode_nothing},
    {"buffer_inv buffer_invl2 buffer_wbl2 buffer_wbinvl1 buffer_wbinvl1_vol buffer_gl0_inv buffer_gl1_inv",
     decode_nothing},
    {"s_code_end", [](Statement&) { return operation(run_past_the_end); }},
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
