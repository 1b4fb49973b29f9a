#pragma once

#include "base/diagnostic.hpp"

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace glibview {

/// A Diagnostic that has stopped an operation. The caller often adds its place and its code, with as_error().
using Failure = Diagnostic;

/// A value, or the Failure that prevented it.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Failure failure) : state_(std::move(failure)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    T&& operator*() && { return std::get<0>(std::move(state_)); }
    const T& operator*() const& { return std::get<0>(state_); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    const Failure& failure() const { return std::get<1>(state_); }
    const std::string& error() const { return failure().message; }

private:
    std::variant<T, Failure> state_;
};

/// Success (`return {};`), or a Failure.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Failure failure) : failure_(std::move(failure)) {}

    explicit operator bool() const { return !failure_; }
    const Failure& failure() const { return failure_.value(); }
    const std::string& error() const { return failure().message; }

private:
    std::optional<Failure> failure_;
};

} // namespace glibview
