"""The core is one extension module, because each adds to start-up. Each job has its own file."""

import os

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_CheckExact
from cpython.long cimport (
    PyLong_AsLongLongAndOverflow,
    PyLong_AsUnsignedLongLongMask,
    PyLong_CheckExact,
)
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_CheckExact
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

# Not every version of Cython declares that a failed resize raises, so these are declared here.
cdef extern from "Python.h":
    char* PyByteArray_AS_STRING(object array)
    int PyByteArray_Resize(object array, Py_ssize_t size) except -1

include "kernels.pxi"
include "board.pxi"
include "lists.pxi"
include "lookup.pxi"
include "scan.pxi"
include "frontier.pxi"
include "numbers.pxi"
include "digits.pxi"
