#pragma once

namespace palestra {

/// The CPUs that this process may use, by its affinity and its control group's quota.
int usable_cpus();

/// Of the whole process.
double cpu_seconds();
double resident_megabytes();

}  // namespace palestra
