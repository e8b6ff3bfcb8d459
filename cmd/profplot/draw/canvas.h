/*
 * The page: its size, its text, and the gnuplot script that will draw it.
 *
 * profplot lays everything out itself, in pixels from the top left, since gnuplot lets labels
 * collide. Text output is laid out the same way, with characters of CELL_WIDTH by CELL_HEIGHT.
 */
#ifndef PROFPLOT_CANVAS_H
#define PROFPLOT_CANVAS_H

#include "ink.h"
#include "quantity.h"
#include "script.h"

typedef enum { MEDIUM_SVG, MEDIUM_PNG, MEDIUM_PDF, MEDIUM_TEXT } Medium;

#define CANVAS_FONT "sans-serif"

enum { CELL_WIDTH = 10, CELL_HEIGHT = 20, CANVAS_SIDE_MAX = 16000 };

typedef struct {
    double left, top, right, bottom;
} Rect;

typedef struct {
    double x, y;
} Spot;

/* One end of an axis. NAN leaves it to the picture; with no unit, it is in the column's. */
typedef struct {
    double value;
    Unit unit;
} Limit;

/* What the user wants of an axis. Of several panels, those that show the same as the first get it.
 */
typedef struct {
    const char *label; /* or NULL */
    bool has_range, range_is_used, is_refused;
    Limit low, high;
    bool is_claimed;
    Label claimant; /* the first axis's own title */
} AxisChoice;

typedef struct {
    Medium medium;
    double width, height;
    bool height_is_fixed; /* by the user */
    double em, line;      /* the font's size, and the height of a line of it */
    const char *title;    /* the user's, or NULL */
    AxisChoice axes[2];
    Buffer data, commands;
    unsigned block_count;
} Canvas;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

/* All zeros is plain black text that starts at its spot. */
typedef struct {
    Align align;
    enum { FACE_PLAIN, FACE_SMALL, FACE_BOLD, FACE_TITLE } face;
    uint32_t rgb;
    double degrees; /* anticlockwise */
} Pen;

#define PLAIN_PEN ((Pen){.face = FACE_PLAIN})

/* Sizes are in pixels, or in characters for text; 0 chooses the default. */
Canvas canvas_make(Medium medium, double width, double height, double font_size);
void canvas_free(Canvas *canvas);

static inline bool canvas_is_text(const Canvas *canvas)
{
    return canvas->medium == MEDIUM_TEXT;
}

/* The room beneath the heading. Unless the user has fixed its height, it is at least `lines`. */
Rect canvas_body(Canvas *canvas, double lines);

/* Unless its height is fixed, leaves no more than `lines` beneath the heading. */
void canvas_shrink(Canvas *canvas, double lines);

/* The user's title replaces this one, or if empty removes both. Text is drawn with the next panel.
 */
void canvas_heading(Canvas *canvas, const char *title, const char *subtitle);

/* A height of so many lines; in text, of whole lines. */
double canvas_lines(const Canvas *canvas, double lines);

double canvas_font_size(const Canvas *canvas, Pen pen);
double canvas_text_width(const Canvas *canvas, Pen pen, Text text);

/* The label, with its middle given up for dots if it is wider than `width`. */
Label canvas_fit(const Canvas *canvas, Pen pen, Label label, double width);

/* A label no wider than `width` for each name. Different names get different labels. */
void canvas_fit_names(const Canvas *canvas, Pen pen, double width, const Text *names, size_t count,
                      Label *labels);

/* For a label with numbers, which dots would falsify: without as many last clauses as need be. */
Label canvas_fit_clauses(const Canvas *canvas, Pen pen, Label label, char separator, double width);

/* The spot is half way up the letters. */
void canvas_write(Canvas *canvas, Pen pen, Spot at, const char *text);

/* Shapes outside the panels, which are not for text. */
void canvas_line(Canvas *canvas, Ink ink, Spot from, Spot to);
void canvas_box(Canvas *canvas, Ink ink, Rect box);
void canvas_marker(Canvas *canvas, Ink ink, Spot at);

/* Adds the spot to the commands, as gnuplot spells a position. */
void canvas_position(Canvas *canvas, Spot at);

/* gnuplot's point size for the ink's marker, and its width for the ink's line. */
double canvas_point_size(const Canvas *canvas, Ink ink);
double canvas_line_width(const Canvas *canvas, Ink ink);

/* The whole script, to be freed. */
Buffer canvas_script(const Canvas *canvas);

static inline double rect_width(Rect rect)
{
    return rect.right - rect.left;
}

static inline double rect_height(Rect rect)
{
    return rect.bottom - rect.top;
}

/* One cell of a grid, counted across and then down, with gutters between cells. */
Rect canvas_cell(const Canvas *canvas, Rect area, size_t columns, size_t rows, size_t index);

/* How many columns a grid of so many panels should have. */
size_t canvas_columns(const Canvas *canvas, size_t panels);

/* Removes and returns the top of the area: this share of it, less a gutter. */
Rect canvas_take_top(const Canvas *canvas, Rect *area, double share);

#endif
