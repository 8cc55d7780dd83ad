#pragma once

namespace palestra {

/// Readies the calling thread for networks: it will use this many threads, itself included, and ignore denormals.
void compute_with_threads(int threads);
/// What the calling thread last asked for.
int compute_threads();
/// Has the calling thread treat denormal numbers, which are very slow, as zero.
void ignore_denormals();

}  // namespace palestra
