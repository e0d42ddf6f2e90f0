/* A frame's two halves: the battle, and the text over it. */
#ifndef DEMO_DRAW_H
#define DEMO_DRAW_H

#include "canvas.h"
#include "game.h"

/* Begins the canvas. */
void draw_scene(Canvas *canvas, const Battle *battle);
void draw_overlay(Canvas *canvas, const Game *game);

#endif
