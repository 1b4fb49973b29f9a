#pragma once

#include "protocol/kinds.hpp"
#include "protocol/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <typeindex>

namespace glibview::protocol {

/// Declares in TypeScript the JSON that json.hpp reads and writes. Only a test uses it, so it is no part of a
/// page.
class TypeScriptWriter {
public:
    /// The text of web/page/messages.d.ts.
    static std::string declarations() {
        TypeScriptWriter writer;
        writer.declare_union<input::Input>("Input");
        writer.declare_union<event::Event>("Event");
        writer.declare_union<tool::Request>("ToolRequest");
        writer.declare_union<tool::Reply>("ToolReply");
        writer.declare_union<app::Command>("Command");
        writer.type_of<app::ViewModels>();
        std::string text = preamble;
        for (const auto& [name, declaration] : writer.declared_)
            text += '\n' + declaration.text;
        return text;
    }

private:
    static constexpr const char* preamble =
        "// This file is made from the C++, whose headers say what each field means: protocol/messages.hpp,\n"
        "// app/commands.hpp and app/view_models.hpp. After a change there, run `./dev messages`.\n"
        "\n"
        "/** Bytes for an ImageData, with the top row first. */\n"
        "export interface Image {\n  width: number;\n  height: number;\n  rgba: "
        "Uint8Array<ArrayBuffer>;\n}\n";

    struct Declaration {
        std::type_index type;
        std::string text;
    };

    /// Returns how TypeScript names the type, and declares that name if it is new.
    template <class Type>
    std::string type_of() {
        if constexpr (std::is_same_v<Type, bool>)
            return "boolean";
        else if constexpr (std::is_arithmetic_v<Type>)
            return "number";
        else if constexpr (std::is_same_v<Type, std::string> || std::is_same_v<Type, Path>)
            return "string";
        else if constexpr (std::is_same_v<Type, Bytes>)
            return "Uint8Array";
        else if constexpr (std::is_same_v<Type, image::Image>)
            return "Image";
        else if constexpr (std::is_same_v<Type, app::Command>)
            return "Command";
        else if constexpr (Nullable<Type>)
            return type_of<Held<Type>>() + " | null";
        else if constexpr (Numbers<Type>)
            return fmt::format("[{}]", fmt::join(std::vector<std::string>(Type::length(), "number"), ", "));
        else if constexpr (is_a<Type, std::vector>)
            return type_of<typename Type::value_type>() + "[]";
        else if constexpr (is_a<Type, std::map>)
            return fmt::format("[number, {}][]", type_of<typename Type::mapped_type>());
        else
            return declare<Type>();
    }

    template <class Type>
    std::string declare() {
        std::string name(type_name<Type>);
        const auto [entry, is_new] = declared_.try_emplace(name, Declaration{typeid(Type)});
        if (entry->second.type != typeid(Type))
            throw std::logic_error("two types in the messages are named " + name);
        if (!is_new)
            return name;
        std::string& text = entry->second.text;
        if constexpr (std::is_enum_v<Type>) {
            text = fmt::format("export type {} =", name);
            for (const std::string_view enumerator : enumerator_names<Type>)
                text += fmt::format("\n  | \"{}\"", camel_case(enumerator));
            text += ";\n";
        } else {
            text = fmt::format("export interface {} {{{}\n}}\n", name, fields<Type>("\n  "));
        }
        return name;
    }

    template <class Type>
    std::string fields(std::string_view gap) {
        using Fields = decltype(engine::fields_of(std::declval<Type&>()));
        std::string text;
        [&]<std::size_t... index>(std::index_sequence<index...>) {
            ((text += fmt::format("{}{}: {};", gap, camel_case(field_names<Type>[index]),
                                  type_of<std::remove_cvref_t<std::tuple_element_t<index, Fields>>>())),
             ...);
        }
        (std::make_index_sequence<std::tuple_size_v<Fields>>());
        return text;
    }

    template <class Variant>
    void declare_union(const std::string& name) {
        std::string text = fmt::format("export type {} =", name);
        [&]<class... Types>(std::variant<Types...>*) {
            ((text +=
              fmt::format("\n  | {{ type: \"{}\";{} }}", camel_case(type_name<Types>), fields<Types>(" "))),
             ...);
        }(static_cast<Variant*>(nullptr));
        declared_.emplace(name, Declaration{typeid(Variant), text + ";\n"});
    }

    std::map<std::string, Declaration> declared_;
};

} // namespace glibview::protocol
