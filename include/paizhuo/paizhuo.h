/* libpaizhuo: the rules of Dou Dizhu and Niu Niu, their odds and their bots, for C and C++.
 *
 * The library has no state of its own, does no I/O and reads no clock, so the same arguments give
 * the same results. Any function may be called from many threads at once. An object may be shared
 * between threads as long as all of them pass it as const. The bots and the odds work on the
 * stack, so give a thread that calls them 256 KB of it or more.
 *
 * Pointers may be NULL only where a comment says so. Text is UTF-8 and ends with a NUL.
 *
 * Structs keep their layout, and enums their values, so a program need not be built again for a
 * later version. That version may add functions, and values at the end of an enum. */
#ifndef PAIZHUO_PAIZHUO_H
#define PAIZHUO_PAIZHUO_H

#include <paizhuo/batch.h>
#include <paizhuo/cards.h>
#include <paizhuo/doudizhu.h>
#include <paizhuo/error.h>
#include <paizhuo/game.h>
#include <paizhuo/niuniu.h>
#include <paizhuo/version.h>

#endif
