// Zeroed address space that costs memory only where it is touched.
#pragma once

#include "base/common.h"

// NULL if it cannot be had.
void *pages_reserve(size_t bytes);
void pages_free(void *pages, size_t bytes);

// Gives the memory back; the range reads as zeros again.
void pages_release(void *pages, size_t bytes);

// A hint, for a range that is about to be filled.
void pages_prefer_huge(void *pages, size_t bytes);

enum { HUGE_PAGE = 2 << 20 };

// The first address from this one on at which a huge page can start.
void *pages_at_huge_boundary(void *address);
