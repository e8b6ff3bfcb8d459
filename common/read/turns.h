/*
 * The journal's processes of one name are one stream, as a script's commands must be. That is wrong
 * if one's report begins in the midst of another's. For sorter.c and ranks.c alone.
 */
#ifndef COMMON_TURNS_H
#define COMMON_TURNS_H

#include "common/read/prefix_cut.h"

typedef struct Turns Turns;

/* For each line of the stream. Makes the Turns, which the caller frees, if it is NULL. */
void turns_add(Turns **turns, const Input *in, Piece piece);

/* Whether turns_add would make nothing of the line. */
bool turns_go_on(const Turns *turns, Piece piece);

/* An error if two reports were mixed. NULL is fine. */
void turns_report(const Turns *turns);

#endif
