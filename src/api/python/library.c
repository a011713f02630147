// tsume._library: tsume_run() for Python, without the interpreter's lock. See _library.pyi.

#define Py_LIMITED_API 0x03090000 // NOLINT(readability-identifier-naming): one wheel from 3.9 on
#define PY_SSIZE_T_CLEAN
#include "api/tsume.h"
#include "base/resources.h"

#include <Python.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const char CAPSULE_NAME[] = "tsume.Tsume";

// A signal handler has no argument. Only the main thread sets these.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static Tsume *_Atomic interruptible;
static struct sigaction python_action;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

// Python only notes a signal, and acts on it when its own code next runs.
static void stop_and_pass_on(int number) {
    Tsume *tsume = interruptible;
    if (tsume)
        tsume_stop(tsume); // NOLINT(bugprone-signal-handler): it sets an atomic flag
    python_action.sa_handler(number);
}

// False if some other extension has taken the signal in a way that cannot be passed on.
static bool catch_interrupts(void) {
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) != 0 || action.sa_flags & SA_SIGINFO ||
        action.sa_handler == SIG_IGN || action.sa_handler == SIG_DFL ||
        action.sa_handler == stop_and_pass_on)
        return false;
    python_action = action;
    action.sa_handler = stop_and_pass_on;
    return sigaction(SIGINT, &action, NULL) == 0;
}

static void release_interrupts(void) {
    struct sigaction replaced;
    if (sigaction(SIGINT, &python_action, &replaced) == 0 &&
        replaced.sa_handler != stop_and_pass_on) // a callback has set its own
        sigaction(SIGINT, &replaced, NULL);
}

typedef struct {
    PyObject *callback;
    PyObject *type, *value, *traceback; // of the exception that ends the run
} Listener;

static bool send_to_python(TsumeEvent event, const char *text, size_t length, void *argument) {
    Listener *listener = argument;
    if (listener->type)
        return false;
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject *result =
        PyErr_CheckSignals() == 0
            ? PyObject_CallFunction(listener->callback, "iy#", event, text, (Py_ssize_t)length)
            : NULL;
    if (!result)
        PyErr_Fetch(&listener->type, &listener->value, &listener->traceback);
    Py_DecRef(result);
    PyGILState_Release(state);
    return !listener->type;
}

static PyObject *run(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *capsule = NULL;
    const char *command = NULL;
    const char *input = NULL;
    Py_ssize_t length = 0;
    const char *options = NULL;
    Listener listener = {0};
    int is_interruptible = 0;
    Tsume *tsume = PyArg_ParseTuple(arguments, "Oss#sOp", &capsule, &command, &input, &length,
                                    &options, &listener.callback, &is_interruptible)
                       ? PyCapsule_GetPointer(capsule, CAPSULE_NAME)
                       : NULL;
    if (!tsume)
        return NULL;

    Tsume *outer = is_interruptible ? atomic_exchange(&interruptible, tsume) : NULL;
    const bool is_catching = is_interruptible && catch_interrupts();
    TsumeStatus status = TSUME_FAILED;
    if (PyErr_CheckSignals() == 0) {
        PyThreadState *thread = PyEval_SaveThread();
        status =
            tsume_run(tsume, command, input, (size_t)length, options, send_to_python, &listener);
        PyEval_RestoreThread(thread);
    }
    if (is_catching)
        release_interrupts();
    if (is_interruptible)
        interruptible = outer;

    if (listener.type)
        PyErr_Restore(listener.type, listener.value, listener.traceback);
    if (PyErr_Occurred() || PyErr_CheckSignals() != 0)
        return NULL;
    return Py_BuildValue("iy", status, tsume_error(tsume));
}

// A forked child has not the threads that tsume_free() would wait for.
static void free_capsule(PyObject *capsule) {
    if ((intptr_t)PyCapsule_GetContext(capsule) == getpid())
        tsume_free(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

static PyObject *new_solver(PyObject *module, PyObject *arguments) {
    (void)module;
    Py_ssize_t memory = 0;
    int threads = 0;
    if (!PyArg_ParseTuple(arguments, "ni", &memory, &threads))
        return NULL;
    Tsume *tsume = tsume_new((size_t)memory, threads);
    PyObject *capsule = tsume ? PyCapsule_New(tsume, CAPSULE_NAME, free_capsule) : PyErr_NoMemory();
    if (capsule)
        PyCapsule_SetContext(capsule,
                             (void *)(intptr_t)getpid()); // NOLINT(performance-no-int-to-ptr)
    else
        tsume_free(tsume);
    return capsule;
}

static PyObject *stop(PyObject *module, PyObject *capsule) {
    (void)module;
    Tsume *tsume = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
    if (!tsume)
        return NULL;
    tsume_stop(tsume);
    return Py_BuildValue("");
}

static PyObject *defaults(PyObject *module, PyObject *nothing) {
    (void)module, (void)nothing;
    return Py_BuildValue("ni", (Py_ssize_t)(resources_default_memory() / MIB),
                         resources_threads(0));
}

static PyObject *version(PyObject *module, PyObject *nothing) {
    (void)module, (void)nothing;
    return PyUnicode_FromString(tsume_version());
}

// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier): Python's name
PyMODINIT_FUNC PyInit__library(void) {
    static PyMethodDef functions[] = {{"new_solver", new_solver, METH_VARARGS},
                                      {"run", run, METH_VARARGS},
                                      {"stop", stop, METH_O},
                                      {"defaults", defaults, METH_NOARGS},
                                      {"version", version, METH_NOARGS},
                                      {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "tsume._library", .m_methods = functions};
    return PyModuleDef_Init(&module);
}
