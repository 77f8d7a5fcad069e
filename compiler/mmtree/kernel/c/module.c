/* The bridge to Python: it checks arguments, lets go of the GIL and calls the kernel. native.py is its only user. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "core/greedy.inc"
#include "core/memory.h"
#include "core/pack.inc"
#include "general/tables.h"
#include "pegs/multisets.h"
#include "search/search.h"

#define WITHOUT_GIL(statement)                                                                                         \
    do {                                                                                                               \
        Py_BEGIN_ALLOW_THREADS                                                                                         \
        statement;                                                                                                     \
        Py_END_ALLOW_THREADS                                                                                           \
    } while (0)

/* From interface.py. */
static PyObject *Stopped, *too_many_turns;

/* Widest first, ending in NULL. */
static const Kernel *const KERNELS[] = {
#ifdef __x86_64__
    &avx512_kernel, &avx2_kernel,
#endif
    &portable_kernel, &scalar_kernel, NULL};

static PyObject *refuse(const char *fault) {
    PyErr_SetString(PyExc_ValueError, fault);
    return NULL;
}

static int as_game(PyObject *capsule, void *game) { return !!(*(Game **)game = PyCapsule_GetPointer(capsule, "game")); }
static int as_cache(PyObject *capsule, void *cache) {
    return !!(*(TranspositionTable **)cache = PyCapsule_GetPointer(capsule, "cache"));
}

/* Numbers of codes, borrowed from a bytes object. */
typedef struct {
    const uint32_t *numbers;
    uint32_t count;
} Numbers;

static int as_numbers(PyObject *bytes, void *numbers) {
    char *start;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(bytes, &start, &length) < 0) return 0;
    *(Numbers *)numbers = (Numbers){(const void *)start, (uint32_t)(length / 4)};
    return 1;
}

static Set decode(Work *work, Numbers numbers) {
    Set set = {allocate_vectors(work, numbers.count * sizeof(Code), false), numbers.count};
    for (uint32_t i = 0; i < set.size && !halted(work); i++)
        set.codes[i] = code_of_number(work->game, numbers.numbers[i]);
    return set;
}

/* The state of one call from Python, made from (game, secrets, history, allowed). */
typedef struct {
    Work work;
    Numbers secrets;
    Set set;
    Search search;
} Call;

static int as_call(PyObject *tuple, void *address) {
    Call *call = memset(address, 0, sizeof *call);
    Work *work = &call->work;
    Numbers history;
    int allowed;
    if (!PyArg_ParseTuple(tuple, "O&O&O&i", as_game, &work->game, as_numbers, &call->secrets, as_numbers, &history,
                          &allowed))
        return 0;
    if (!call->secrets.count || history.count / 2 >= MAX_DEPTH) return !!refuse("no secrets, or too many turns");
    work->allowed = (Allowed)allowed;
    work->depth = (int)history.count / 2;
    memcpy(work->history, history.numbers, (size_t)work->depth * sizeof(Turn));
    return 1;
}

static bool enter(Call *call) {
    call->set = decode(&call->work, call->secrets);
    return start_work(&call->work, call->set.size) && !halted(&call->work);
}

/* Releases the call. Returns `result`, unless the work was halted. */
static PyObject *leave(Call *call, PyObject *result) {
    free_vectors(call->set.codes);
    end_work(&call->work);
    if (!result || !halted(&call->work)) return result;
    Py_DECREF(result);
    if (call->work.out_of_memory) return PyErr_NoMemory();
    PyObject *error = PyObject_CallNoArgs(call->work.too_deep ? too_many_turns : Stopped);
    if (error) PyErr_SetObject((PyObject *)Py_TYPE(error), error), Py_DECREF(error);
    return NULL;
}

static PyObject *outline_of(const Work *work) {
    return PyBytes_FromStringAndSize((const char *)work->outline, (Py_ssize_t)(work->entries * sizeof(OutlineEntry)));
}

static PyObject *py_kernels(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    PyObject *kernels = PyDict_New();
    for (int i = 0; kernels && KERNELS[i]; i++)
        if (PyDict_SetItemString(kernels, KERNELS[i]->name, KERNELS[i]->runs_here() ? Py_True : Py_False) < 0)
            Py_CLEAR(kernels);
    return kernels;
}

static void free_game(Game *game) {
    free_multisets(game->multisets);
    free_tables(game->tables);
    free(game);
}

static void drop_game(PyObject *capsule) { free_game(PyCapsule_GetPointer(capsule, "game")); }

/* The general kernel also has (its feedback rule, how many replies that has, `pegs_alike`, its list or None). */
static PyObject *py_new_game(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *name, *feedback = NULL;
    const uint8_t *list = NULL;
    Py_ssize_t length = 0;
    int pegs, symbols, secrets_repeat, guesses_repeat, zero, replies = 0, pegs_alike = true;
    if (!PyArg_ParseTuple(arguments, "s(iippi)|(sipz#)", &name, &pegs, &symbols, &secrets_repeat, &guesses_repeat,
                          &zero, &feedback, &replies, &pegs_alike, &list, &length))
        return NULL;
    const Kernel *const *kernel = KERNELS;
    while (*kernel && (strcmp((*kernel)->name, name) || !(*kernel)->runs_here())) kernel++;
    if (!*kernel) return refuse("no such kernel runs here");
    if (feedback && feedback_named(feedback) < 0) return refuse("no such feedback rule");
    bool fits = list ? pegs <= MAX_LIST_PEGS : pegs <= MAX_PEGS && symbols <= MAX_SYMBOLS && pegs * symbols <= MAX_ROWS;
    if (pegs < 1 || symbols < 1 || !fits || replies > MAX_ANY_REPLIES) return refuse("the rules are past the limits");
    Game *game = malloc(sizeof *game);
    if (!game) return PyErr_NoMemory();
    *game = new_game(pegs, symbols, secrets_repeat, guesses_repeat, zero < 0 ? NO_SYMBOL : zero,
                     feedback ? (*kernel)->general : (*kernel)->pegs);
    bool made;
    WITHOUT_GIL(made = feedback ? add_tables(game, feedback_named(feedback), replies, pegs_alike, list,
                                             (uint32_t)(length / 2 / pegs))
                                : !!(game->multisets = new_multisets(game)));
    PyObject *capsule = made ? PyCapsule_New(game, "game", drop_game) : PyErr_NoMemory();
    if (!capsule) free_game(game);
    return capsule;
}

static PyObject *py_stop(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Game *game;
    int stopped;
    if (!PyArg_ParseTuple(arguments, "O&p", as_game, &game, &stopped)) return NULL;
    atomic_store(&game->stopped, stopped);
    Py_RETURN_NONE;
}

static PyObject *py_secrets(PyObject *Py_UNUSED(module), PyObject *capsule) {
    Game *game;
    if (!as_game(capsule, &game)) return NULL;
    PyObject *secrets = PyBytes_FromStringAndSize(NULL, 4 * (Py_ssize_t)count_codes(game, game->secrets_repeat));
    if (!secrets) return NULL;
    void *numbers = PyBytes_AsString(secrets);
    WITHOUT_GIL(list_secrets(game, numbers));
    return secrets;
}

/* Returns the secrets sorted by reply, and where each reply's part ends. */
static PyObject *py_split(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    Work *work = &call.work;
    Numbers secrets;
    uint32_t guess, ends[MAX_ANY_REPLIES] = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&I", as_game, &work->game, as_numbers, &secrets, &guess)) return NULL;
    PyObject *sorted = PyBytes_FromStringAndSize(NULL, 4 * (Py_ssize_t)secrets.count);
    if (!sorted) return NULL;
    void *numbers = PyBytes_AsString(sorted);
    WITHOUT_GIL(split_numbers(work, secrets.numbers, secrets.count, guess, numbers, ends));
    return leave(&call, Py_BuildValue("Ny#", sorted, ends, 4 * (Py_ssize_t)(work->game->win + 1)));
}

/* Returns a size for each reply to each guess. */
static PyObject *py_part_sizes(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    Numbers guesses;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_game, &call.work.game, as_numbers, &call.secrets, as_numbers,
                          &guesses))
        return NULL;
    PyObject *sizes = PyBytes_FromStringAndSize(NULL, 4 * (call.work.game->win + 1) * (Py_ssize_t)guesses.count);
    if (!sizes) return NULL;
    void *rows = PyBytes_AsString(sizes);
    Set codes = decode(&call.work, guesses);
    WITHOUT_GIL(if (enter(&call)) call.work.game->operations->count_parts(&call.work, call.set, codes, rows));
    free_vectors(codes.codes);
    return leave(&call, sizes);
}

/* The value of a row of a `Splits`, or NULL. `strategy` has two functions of the sizes that give it. Only the second
 * makes sure that it can be ranked, so that is called where there is any doubt. */
static PyObject *value_of(PyObject *strategy, const uint32_t *row) {
    const uint32_t wins = row[1], parts = row[2];
    PyObject *sizes = PyTuple_New(parts + wins);
    for (uint32_t i = 0; sizes && i < parts + wins; i++) {
        PyObject *size = PyLong_FromLong(i < parts ? (long)row[3 + i] : 1);
        if (!size || PyTuple_SetItem(sizes, i, size) < 0) Py_CLEAR(sizes);
    }
    PyObject *value = sizes ? PyObject_CallFunctionObjArgs(PyTuple_GetItem(strategy, 0), sizes, NULL) : NULL;
    if (value && !PyLong_CheckExact(value) && PyObject_RichCompareBool(value, value, Py_LE) < 1) {
        Py_DECREF(value), PyErr_Clear();
        value = PyObject_CallFunctionObjArgs(PyTuple_GetItem(strategy, 1), sizes, NULL);
    }
    Py_XDECREF(sizes);
    return value;
}

/* As `best_of` in strategies.py. */
static uint32_t best_split(Greedy *greedy, const Splits *splits) {
    const PyGILState_STATE gil = PyGILState_Ensure();
    const uint32_t *best = splits->rows;
    PyObject *least = value_of(greedy->strategy, best);
    for (const uint32_t *row = best; least && (row += 3 + row[2]) < splits->rows + splits->length;) {
        PyObject *value = value_of(greedy->strategy, row);
        const bool wins_a_tie = row[1] != best[1] ? row[1] : row[0] < best[0];
        int better = value ? PyObject_RichCompareBool(value, least, Py_LT) : -1;
        if (!better && wins_a_tie) better = PyObject_RichCompareBool(value, least, Py_EQ);
        Py_XDECREF(better > 0 ? least : value);
        if (better > 0) least = value, best = row;
        if (better < 0) Py_CLEAR(least);
    }
    greedy->work->python_failed = !least;
    Py_XDECREF(least);
    PyGILState_Release(gil);
    return best[0];
}

/* Returns the outline of the whole subtree, or of its first guess alone. It goes by a table of costs, or else by a
 * strategy's functions. With neither, the first secret is played. */
static PyObject *py_one_step(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call;
    Greedy greedy = {.work = &call.work};
    Numbers costs;
    PyObject *functions;
    int largest_only, whole;
    if (!PyArg_ParseTuple(arguments, "O&(IKII)O&pO!p", as_call, &call, &greedy.sample, &greedy.seed, &call.work.share,
                          &call.work.shares, as_numbers, &costs, &largest_only, &PyTuple_Type, &functions, &whole))
        return NULL;
    if (costs.count && costs.count / 2 <= MAX(call.secrets.count, FEW)) return refuse("the cost table is too short");
    if (!costs.count && PyTuple_Size(functions) == 2) greedy.best_split = best_split, greedy.strategy = functions;
    Py_BEGIN_ALLOW_THREADS
    if (costs.count)
        greedy.measure = one_step_measure(&call.work, call.secrets.count, (const void *)costs.numbers, largest_only);
    if (greedy.best_split) greedy.measure = one_step_measure(&call.work, call.secrets.count, NULL, false);
    if (enter(&call)) {
        if (whole)
            grow(&greedy, call.set);
        else
            record(greedy.work, choose(&greedy, call.set), false);
    }
    Py_END_ALLOW_THREADS
    return leave(&call, call.work.python_failed ? NULL : outline_of(&call.work));
}

/* Returns the nodes, and the secrets found on each of MAX_TURNS turns. */
static PyObject *py_pack(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Numbers outline;
    int win;
    Widths widths;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(arguments, "O&i(iiii)n", as_numbers, &outline, &win, &widths.guess, &widths.mask,
                          &widths.remaining, &widths.slot, &length))
        return NULL;
    if (win < 0 || win >= MAX_REPLIES) return refuse("too many replies for a mask");
    PyObject *nodes = PyBytes_FromStringAndSize(NULL, length);
    if (!nodes) return NULL;
    void *bytes = PyBytes_AsString(nodes);
    uint32_t distribution[MAX_TURNS] = {0};
    Pending *pending = malloc(MAX_PENDING * sizeof *pending);
    const bool has_room = pending;
    bool packed;
    WITHOUT_GIL(packed = has_room && pack((const void *)outline.numbers, outline.count / 2, win, widths, bytes,
                                          (size_t)length, distribution, pending));
    free(pending);
    if (packed) return Py_BuildValue("Ny#", nodes, distribution, (Py_ssize_t)sizeof distribution);
    Py_DECREF(nodes);
    return has_room ? refuse("the outline is no tree") : PyErr_NoMemory();
}

static void drop_cache(PyObject *capsule) { free_cache(PyCapsule_GetPointer(capsule, "cache")); }

/* Returns a cache of at most so many MiB: the one given while that has room, or else a larger one. Calls that still
 * run keep the old one alive. */
static PyObject *py_grow_cache(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule;
    uint32_t most;
    TranspositionTable *old = NULL, *cache;
    if (!PyArg_ParseTuple(arguments, "OI", &capsule, &most) || (capsule != Py_None && !as_cache(capsule, &old)))
        return NULL;
    if (old && !should_grow(old)) return Py_NewRef(capsule);
    WITHOUT_GIL(cache = old ? grown_cache(old) : new_cache(most));
    if (!cache) return old ? Py_NewRef(capsule) : PyErr_NoMemory();
    if (!(capsule = PyCapsule_New(cache, "cache", drop_cache))) free_cache(cache);
    return capsule;
}

static int as_table(PyObject *bytes, void *table) { return !!(*(const void **)table = PyBytes_AsString(bytes)); }

/* A call, and (cache, width, small, max_guesses, any_total, (floor, estimate, capacity)). */
static int as_search(PyObject *tuple, void *call) {
    Search *search = &((Call *)call)->search;
    int any_total;
    if (!PyArg_ParseTuple(tuple, "O&O&IIip(O&O&O&)", as_call, call, as_cache, &search->cache, &search->width,
                          &search->small, &search->max_guesses, &any_total, as_table, &search->floor.of_part, as_table,
                          &search->estimate.of_part, as_table, &search->capacity))
        return 0;
    search->work = &((Call *)call)->work, search->any_total = any_total;
    return search->max_guesses <= MAX_TURNS || refuse("too many turns");
}

static bool enter_search(Call *call) { return enter(call) && start_search(&call->search, call->set.size); }

static PyObject *py_lower_bound(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call;
    long long bound = 0;
    if (!PyArg_ParseTuple(arguments, "O&", as_search, &call)) return NULL;
    WITHOUT_GIL(if (enter_search(&call)) bound = lower_bound(&call.search, call.set));
    return leave(&call, PyLong_FromLongLong(bound));
}

/* Returns three 64-bit numbers for each guess: its lower bound, its estimate, and itself. */
static PyObject *py_promising(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call;
    long long limit;
    TopGuesses list = {0};
    if (!PyArg_ParseTuple(arguments, "O&L", as_search, &call, &limit)) return NULL;
    call.work.every_class = true;
    WITHOUT_GIL(if (enter_search(&call)) list = promising_guesses(&call.search, call.set, limit));
    PyObject *guesses =
        PyBytes_FromStringAndSize((const char *)list.items, (Py_ssize_t)(list.count * sizeof *list.items));
    free(list.items);
    return leave(&call, guesses);
}

/* Returns the fields of an `Attempt`; see interface.py. */
static PyObject *py_refute(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call;
    Numbers guesses;
    long long limit;
    unsigned long long budget;
    uint32_t refuted = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&LK", as_search, &call, as_numbers, &guesses, &limit, &budget)) return NULL;
    call.search.budget = budget;
    WITHOUT_GIL(if (enter_search(&call)) refuted =
                    refute(&call.search, call.set, guesses.numbers, guesses.count, limit));
    const bool spent = call.work.out_of_budget;
    if (spent) call.work.out_of_budget = false, call.work.entries = 0;
    return leave(&call, Py_BuildValue("INNK", refuted, outline_of(&call.work), PyBool_FromLong(spent),
                                      (unsigned long long)call.search.effort));
}

#define FUNCTION(name, convention)                                                                                     \
    { #name, py_##name, convention, NULL }

static PyMethodDef functions[] = {
    FUNCTION(kernels, METH_NOARGS),      FUNCTION(new_game, METH_VARARGS),
    FUNCTION(stop, METH_VARARGS),        FUNCTION(secrets, METH_O),
    FUNCTION(split, METH_VARARGS),       FUNCTION(part_sizes, METH_VARARGS),
    FUNCTION(one_step, METH_VARARGS),    FUNCTION(pack, METH_VARARGS),
    FUNCTION(grow_cache, METH_VARARGS),  FUNCTION(lower_bound, METH_VARARGS),
    FUNCTION(promising, METH_VARARGS),   FUNCTION(refute, METH_VARARGS),
    {0},
};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_size = -1, .m_methods = functions};
    save_address_space();
    PyObject *interface = PyImport_ImportModule("mmtree.kernel.interface");
    Stopped = interface ? PyObject_GetAttrString(interface, "Stopped") : NULL;
    too_many_turns = Stopped ? PyObject_GetAttrString(interface, "too_many_turns") : NULL;
    Py_XDECREF(interface);
    PyObject *module = too_many_turns ? PyModule_Create(&definition) : NULL;
#ifdef Py_GIL_DISABLED
    if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
