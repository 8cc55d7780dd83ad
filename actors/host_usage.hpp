#pragma once

namespace palestra {

/// What this process's children use. They are its hosts: see docs/hosts.md.
struct HostUsage {
  int processes = 0;
  double cpu_seconds = 0;  ///< Of those that have ended too.
  double resident_bytes = 0;

  static HostUsage measure();
};

}  // namespace palestra
