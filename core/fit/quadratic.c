/* A primal active-set method (Nocedal and Wright 2006, section 16.5). The sum is held by moving the
 * largest weight against the others. */
#include "fit/quadratic.h"

#include "maths/cholesky.h"
#include "maths/vector.h"

/* Neighbouring components are nearly collinear. Along a flat direction this ridge gives a long but
 * finite move, which then stops at a bound. */
#define RIDGE 1e-13

typedef struct {
    size_t count, pivot; /* the free weights, apart from the pivot */
    size_t free[FID_MAX_WEIGHTS];
    bool held[FID_MAX_WEIGHTS], released;
    double slope[FID_MAX_WEIGHTS]; /* the model's gradient at the step so far */
} face_t;

static void choose_face(const fid_quadratic_t *problem, const double *step, face_t *face)
{
    for (size_t j = 0; j < problem->size; j++)
        if (problem->weights[j] + step[j] > problem->weights[face->pivot] + step[face->pivot])
            face->pivot = j;
    face->count = 0;
    for (size_t j = 0; j < problem->size; j++)
        if (!face->held[j] && j != face->pivot)
            face->free[face->count++] = j;
}

/* The move to the model's maximum on the face, for each free weight and then for the pivot. */
static void solve_face(const fid_quadratic_t *problem, face_t *face, double *move)
{
    size_t size = problem->size, count = face->count, p = face->pivot;
    const double *pivot_row = problem->hessian + p * size;
    for (size_t a = 0; a < count; a++) {
        size_t j = face->free[a];
        const double *row = problem->hessian + j * size;
        double *reduced = problem->factors + a * count, shared = pivot_row[p] - row[p];
        for (size_t b = 0; b <= a; b++)
            reduced[b] = row[face->free[b]] - pivot_row[face->free[b]] + shared;
        reduced[a] += RIDGE * (row[j] + pivot_row[p]) + 1e-6 * problem->noise;
        move[a] = face->slope[j] - face->slope[p];
    }
    fid_cholesky(problem->factors, count, RIDGE);
    fid_cholesky_solve(problem->factors, count, move);
    move[count] = 0;
    for (size_t a = 0; a < count; a++)
        move[count] -= move[a];
    face->free[count] = p;
}

/* Goes as far along the move as the bounds allow, and says whether that was all the way. */
static bool advance(const fid_quadratic_t *problem, const double *move, face_t *face, double *step)
{
    double length = 1;
    size_t blocker = problem->size;
    for (size_t a = 0; a <= face->count; a++) {
        size_t j = face->free[a];
        double room = problem->weights[j] + step[j];
        if (move[a] < 0 && room + length * move[a] < 0) {
            length = room > 0 ? room / -move[a] : 0;
            blocker = j;
        }
        /* Newcomers that head the wrong way all go at once; `release` undoes any mistake. */
        face->held[j] = move[a] < 0 && room == 0 && !face->released;
    }
    for (size_t a = 0; length > 0 && a <= face->count; a++) {
        const double *row = problem->hessian + face->free[a] * problem->size;
        step[face->free[a]] += length * move[a];
        fid_add_scaled(face->slope, -length * move[a], row, problem->size);
    }
    if (blocker == problem->size)
        return true;
    face->held[blocker] = true;
    step[blocker] = -problem->weights[blocker];
    return false;
}

/* Frees the held weight that most wants to grow, if any does. */
static bool release(const fid_quadratic_t *problem, face_t *face)
{
    size_t best = problem->size;
    double steepest = face->slope[face->pivot] + problem->noise;
    for (size_t j = 0; j < problem->size; j++) {
        if (face->held[j] && face->slope[j] > steepest) {
            steepest = face->slope[j];
            best = j;
        }
    }
    if (best == problem->size)
        return false;
    face->held[best] = false;
    face->released = true;
    return true;
}

FID_VECTORISED double fid_quadratic_step(const fid_quadratic_t *problem, double *step)
{
    if (problem->size == 0)
        return 0;
    face_t face;
    face.pivot = 0;
    face.released = false;
    for (size_t j = 0; j < problem->size; j++) {
        step[j] = 0;
        face.held[j] = false;
        face.slope[j] = problem->gradient[j];
    }
    for (size_t pass = 0; pass < 3 * problem->size + 5; pass++) {
        double move[FID_MAX_WEIGHTS];
        choose_face(problem, step, &face);
        solve_face(problem, &face, move);
        if (advance(problem, move, &face, step) && !release(problem, &face))
            break;
    }
    double gain = 0;
    for (size_t j = 0; j < problem->size; j++)
        gain += step[j] * (problem->gradient[j] + face.slope[j]) / 2;
    return gain;
}
