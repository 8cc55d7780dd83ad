#pragma once

namespace palestra {

/// Readies the calling thread for LibTorch: it will use this many threads, itself included, and treat denormal
/// numbers, which are very slow, as zero.
void compute_with_threads(int threads);

/// Makes the process keep the memory of freed tensors. By default the C library hands every large block back to the
/// kernel, and each minibatch would pay for its page faults again.
void keep_freed_memory();

/// Floating-point operations a CPU second of LibTorch's 1024 × 1024 float32 matrix product on one thread, at its best.
double matrix_product_rate();

}  // namespace palestra
