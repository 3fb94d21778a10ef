// Two GPUs behind ROCm's own declarations of its SMI library. The second is like an MI300: no fan, no edge sensor.
#include <rocm_smi/rocm_smi.h>

#include <cstdio>

#define OK RSMI_STATUS_SUCCESS
#define GIVE(place, ...) return i > 1 ? RSMI_STATUS_INVALID_ARGS : (*place = (__VA_ARGS__), OK)
#define ONLY_IF(holds) \
  if (!(holds)) return RSMI_STATUS_NOT_SUPPORTED

rsmi_status_t rsmi_init(uint64_t) { return OK; }
rsmi_status_t rsmi_shut_down() { return OK; }
rsmi_status_t rsmi_num_monitor_devices(uint32_t* count) { return *count = 2, OK; }
rsmi_status_t rsmi_version_str_get(rsmi_sw_component_t what, char* text, uint32_t room) {
  ONLY_IF(what == RSMI_SW_COMP_DRIVER);
  return snprintf(text, room, "6.12"), OK;
}
rsmi_status_t rsmi_dev_name_get(uint32_t i, char* text, size_t room) {
  return size_t(snprintf(text, room, "Instinct %u", i)) < room ? OK : RSMI_STATUS_INSUFFICIENT_SIZE;
}
rsmi_status_t rsmi_dev_unique_id_get(uint32_t i, uint64_t* id) { GIVE(id, 0x0123456789abcde0 + i); }
rsmi_status_t rsmi_dev_pci_id_get(uint32_t i, uint64_t* id) { GIVE(id, i ? 0x2'1000'c118 : 0x0300); }
rsmi_status_t rsmi_dev_id_get(uint32_t i, uint16_t* id) { GIVE(id, 0x74a1); }
rsmi_status_t rsmi_dev_vendor_id_get(uint32_t i, uint16_t* id) { GIVE(id, 0x1002); }
rsmi_status_t rsmi_topo_numa_affinity_get(uint32_t i, int32_t* node) { GIVE(node, i ? 1 : -1); }
rsmi_status_t rsmi_is_P2P_accessible(uint32_t i, uint32_t, bool* is) { GIVE(is, i == 0); }
rsmi_status_t rsmi_dev_busy_percent_get(uint32_t i, uint32_t* percent) { GIVE(percent, 80); }
rsmi_status_t rsmi_dev_memory_busy_percent_get(uint32_t i, uint32_t* percent) { GIVE(percent, 30); }
rsmi_status_t rsmi_dev_power_get(uint32_t i, uint64_t* power, RSMI_POWER_TYPE*) { GIVE(power, 150'000'000); }
rsmi_status_t rsmi_dev_power_cap_get(uint32_t i, uint32_t, uint64_t* cap) { GIVE(cap, 750'000'000); }
rsmi_status_t rsmi_dev_fan_speed_max_get(uint32_t i, uint32_t, uint64_t* speed) { GIVE(speed, 255); }

rsmi_status_t rsmi_dev_fan_speed_get(uint32_t i, uint32_t, int64_t* speed) {
  ONLY_IF(i == 0);
  GIVE(speed, 51);
}
rsmi_status_t rsmi_dev_power_cap_range_get(uint32_t i, uint32_t, uint64_t* max, uint64_t* min) {
  *min = 100'000'000;
  GIVE(max, 800'000'000);
}
rsmi_status_t rsmi_dev_energy_count_get(uint32_t i, uint64_t* count, float* step, uint64_t*) {
  *step = 15.25f;
  GIVE(count, 4000);
}
rsmi_status_t rsmi_dev_memory_total_get(uint32_t i, rsmi_memory_type_t type, uint64_t* bytes) {
  GIVE(bytes, type == RSMI_MEM_TYPE_VRAM ? 64ull << 30 : 0);
}
rsmi_status_t rsmi_dev_memory_usage_get(uint32_t i, rsmi_memory_type_t type, uint64_t* bytes) {
  GIVE(bytes, type == RSMI_MEM_TYPE_VRAM ? 5ull << 30 : 0);
}
rsmi_status_t rsmi_dev_temp_metric_get(uint32_t i, uint32_t sensor, rsmi_temperature_metric_t metric, int64_t* value) {
  ONLY_IF(sensor == (i ? RSMI_TEMP_TYPE_JUNCTION : RSMI_TEMP_TYPE_EDGE));
  GIVE(value, metric == RSMI_TEMP_CURRENT ? 41'000 + 10'000 * i : metric == RSMI_TEMP_CRITICAL ? 100'000
              : metric == RSMI_TEMP_EMERGENCY ? 110'000 : 0);
}
rsmi_status_t rsmi_dev_gpu_clk_freq_get(uint32_t i, rsmi_clk_type_t type, rsmi_frequencies_t* levels) {
  ONLY_IF(type == RSMI_CLK_TYPE_SYS || type == RSMI_CLK_TYPE_MEM);
  const uint64_t step = type == RSMI_CLK_TYPE_SYS ? 700'000'000 : 400'000'000;
  GIVE(levels, rsmi_frequencies_t{false, 3, 1, {step, 2 * step, 3 * step}});
}
rsmi_status_t rsmi_compute_process_info_get(rsmi_process_info_t* found, uint32_t* count) {
  for (uint32_t i = 0; i < 3; ++i) found[i].process_id = 100 + i;
  return *count = 3, OK;
}
rsmi_status_t rsmi_compute_process_gpus_get(uint32_t pid, uint32_t* indices, uint32_t* count) {
  return *indices = pid % 2, *count = 1, OK;
}
rsmi_status_t rsmi_compute_process_info_by_device_get(uint32_t pid, uint32_t, rsmi_process_info_t* found) {
  return found->vram_usage = 10 * pid, OK;
}
