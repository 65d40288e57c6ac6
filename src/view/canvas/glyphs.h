/* The glyphs of every picture. One idea has one glyph, so that a state can be told without colour,
 * and each has an ASCII stand-in (see glyphs.c) that keeps the states apart. */
#pragma once

#include "base/common.h"

#define GLYPH_ACTIVE "█"   /* Working in this cycle; a byte that is used. */
#define GLYPH_RAN "■"      /* Worked in an earlier cycle. */
#define GLYPH_WAITING "░"  /* Could go, but it is not its turn. */
#define GLYPH_STALLED "─"  /* Cannot go until something arrives. */
#define GLYPH_DELAYED "╌"  /* Cannot go for a few cycles. */
#define GLYPH_DONE "✓"     /* Served or finished. */
#define GLYPH_IDLE "·"     /* Switched off or unused. */
#define GLYPH_OVERHEAD "▒" /* Work that moves no payload: set-up. */
#define GLYPH_EMPTY "□"    /* Moved or issued for nothing. */
#define GLYPH_STAGING "▚"  /* The host copies through a pinned buffer. */
#define GLYPH_BARRIER "═"  /* Waiting for other warps. */
#define GLYPH_REQUEST "○"  /* A request on its way out. */
#define GLYPH_DATA "●"     /* Data on the move. */
#define GLYPH_HELD "▪"     /* Present, but not in use in this cycle. */
#define GLYPH_READ "↑"
#define GLYPH_WRITE "↓"
#define GLYPH_POINTER "▸" /* Here, or leads to. */
#define GLYPH_BACK "◂"
#define GLYPH_UP "▴"
#define GLYPH_DOWN "▾"
#define GLYPH_MARK "◆" /* A breakpoint, an event, a point of a plot. */
#define GLYPH_FAULT "✗"
#define GLYPH_SOLVED "★"
#define GLYPH_BAR "▌" /* Beside the words that go with this cycle. */
#define GLYPH_MORE "…"

/* '?' for a character that has no stand-in. */
char glyph_to_ascii(uint32_t character);
