"""What the last braced list of a text initialises."""

import pytest

from hipify.cpp.initializers import initializations
from tests.cpp.test_model import read, spelled

LISTS = {
    "using V = int2; V v{1};": "int2",
    "int2 a; auto b = decltype(a){1};": "int2",
    "int2 a; void f() { g(1, decltype(a){1}); }": "int2",
    "struct S { float2 m{1}; };": "float2",
    "struct B { int3 m; B(); }; B::B() : m{1} {}": "int3",
    "void f(int, char2 v = {1});": "char2",
    "void g(int, short2); void f() { g(1, {1}); }": "short2",
    "void g(short2); void g(int2); void f() { g({1}); }": "",
    "auto f() -> long2 { return {1}; }": "long2",
    "void f(uint2* p) { p[1] = {1}; }": "uint2",
    "struct B { int n; }; struct S : B { float4 m; }; S s = {1, {2}};": "float4",
    "struct S { int n; double2 m; }; S s = {.m = {2}};": "double2",
    "struct S { S(int, int4); char c; }; S s{1, {2}};": "int4",
    "std::map<int, float3> m = {{1, {2}}};": "float3",
    "struct S { Other o[N]; float2 m; }; S s = {1, {2}};": "Other",
}


@pytest.mark.parametrize("text", LISTS, ids=range(len(LISTS)))
def test_target(text):
    model, _ = read("@ " + text)
    assert spelled(list(initializations(model))[-1].types) == LISTS[text]


def test_a_block_that_is_a_macros_argument_is_no_list():
    model, _ = read("@ void f(int n) { int2 v{1}; DISPATCH(n, { g(n); }); }")
    assert [spelled(each.types) for each in initializations(model)] == ["int2"]
