#include "engine/client/wire.hpp"

#include "engine/client/reflection.hpp"

#include <cstring>
#include <mutex>

namespace glibview::engine {
namespace {

/// True for the types that are sent as their bytes in memory.
template <class T>
constexpr bool is_raw = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <glm::length_t size, class T>
constexpr bool is_raw<glm::vec<size, T>> = true;
template <>
constexpr bool is_raw<glm::mat4> = true;
template <>
constexpr bool is_raw<glm::quat> = true;

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Sequence = is_a<T, std::vector> || is_a<T, std::basic_string>;

/// A Type points to a TypeDefinition, which cannot leave the engine's process. This returns an interned copy
/// with the same name, which lives until the program ends.
const glsl::TypeDefinition* interned_definition(std::string name, const glsl::OpaqueType& opaque,
                                                const glsl::Type& element) {
    static std::mutex mutex;
    static std::map<std::pair<std::string, std::string>, glsl::TypeDefinition> definitions;
    const std::scoped_lock lock(mutex);
    auto& [key, definition] = *definitions.try_emplace({std::move(name), to_string(element)}).first;
    if (definition.name.data() == nullptr)
        definition = {.name = key.first, .opaque = opaque, .element = element};
    return &definition;
}

class WireWriter {
public:
    std::string bytes;

    template <class T>
    void put(const T& value) {
        if constexpr (is_raw<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (Sequence<T> || is_a<T, std::map>) {
            put(value.size());
            if constexpr (is_raw<typename T::value_type>) {
                put_bytes({reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]});
            } else {
                for (const auto& item : value)
                    put(item);
            }
        } else if constexpr (is_a<T, std::optional>) {
            put(value.has_value());
            if (value)
                put(*value);
        } else if constexpr (is_a<T, std::variant>) {
            put(value.index());
            std::visit([&](const auto& held) { put(held); }, value);
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            std::apply([&](const auto&... parts) { (put(parts), ...); }, value);
        } else {
            put(fields_of(value));
        }
    }

    void put(const Path& path) { put(path.native()); }
    void put(const Diagnostics& diagnostics) { put(diagnostics.all()); }

    /// A file's text is sent only once in a message, however many locations refer to it.
    void put(const Source& source) {
        const auto [entry, is_new] = sources_.try_emplace(source.get(), sources_.size());
        put(entry->second);
        if (is_new)
            put(std::tie(source->path(), source->text()));
    }

    void put(const glsl::Type& type) {
        put(std::tuple(type.base, type.rows, type.columns, type.array_size, type.definition != nullptr));
        if (const glsl::TypeDefinition* definition = type.definition)
            put(std::tuple(std::string(definition->name), definition->opaque, definition->element));
    }

private:
    void put_bytes(std::string_view more) {
        // Without spare room, appending the few bytes that follow a picture would copy the picture again.
        constexpr std::size_t spare_bytes = 4096;
        if (more.size() > bytes.capacity())
            bytes.reserve(bytes.size() + more.size() + spare_bytes);
        bytes += more;
    }

    std::map<const SourceFile*, std::size_t> sources_{{nullptr, 0}};
};

struct CorruptMessage : std::exception {};

class WireReader {
public:
    explicit WireReader(std::string_view bytes) : rest_(bytes) {}

    bool is_at_end() const { return rest_.empty(); }

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

private:
    template <class T>
    void get(T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            value = next<std::uint8_t>() != 0;
        } else if constexpr (is_raw<T>) {
            std::memcpy(&value, take(sizeof value).data(), sizeof value);
        } else if constexpr (Sequence<T>) {
            get_sequence(value);
        } else if constexpr (is_a<T, std::map>) {
            for (std::size_t left = count(); left > 0; --left)
                value.insert(value.end(), next<std::pair<typename T::key_type, typename T::mapped_type>>());
        } else if constexpr (is_a<T, std::optional>) {
            if (next<bool>())
                value = next<typename T::value_type>();
        } else if constexpr (is_a<T, std::variant>) {
            get_alternative<0>(value, next<std::size_t>());
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            std::apply([&](auto&... parts) { (get(parts), ...); }, value);
        } else {
            auto fields = fields_of(value);
            get(fields);
        }
    }

    template <class Item, class... Rest, template <class...> class Container>
    void get_sequence(Container<Item, Rest...>& items) {
        const std::size_t size = count();
        items.clear();
        if constexpr (is_raw<Item> && alignof(Item) == 1) {
            const auto* first = reinterpret_cast<const Item*>(take(size * sizeof(Item)).data());
            items.assign(first, first + size);
        } else {
            while (items.size() < size)
                items.push_back(next<Item>());
        }
    }

    template <std::size_t index, class Variant>
    void get_alternative(Variant& variant, std::size_t wanted) {
        if constexpr (index == std::variant_size_v<Variant>)
            throw CorruptMessage();
        else if (index == wanted)
            get(variant.template emplace<index>());
        else
            get_alternative<index + 1>(variant, wanted);
    }

    void get(Path& path) { path = next<Path::string_type>(); }

    void get(Diagnostics& diagnostics) {
        for (Diagnostic& diagnostic : next<std::vector<Diagnostic>>())
            diagnostics.add(std::move(diagnostic));
    }

    void get(Source& source) {
        const auto index = next<std::size_t>();
        if (index > sources_.size())
            throw CorruptMessage();
        if (index == sources_.size())
            sources_.push_back(std::apply(make_source, next<std::pair<Path, std::string>>()));
        source = sources_[index];
    }

    void get(glsl::Type& type) {
        auto fields = std::tie(type.base, type.rows, type.columns, type.array_size);
        get(fields);
        if (next<bool>())
            type.definition = std::apply(interned_definition,
                                         next<std::tuple<std::string, glsl::OpaqueType, glsl::Type>>());
    }

    /// Reads a container's size. Every item takes at least one byte,
    /// so a size beyond the remaining bytes is corrupt.
    std::size_t count() {
        const auto size = next<std::size_t>();
        if (size > rest_.size())
            throw CorruptMessage();
        return size;
    }

    std::string_view take(std::size_t size) {
        if (size > rest_.size())
            throw CorruptMessage();
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    std::string_view rest_;
    std::vector<Source> sources_{nullptr};
};

template <class Message>
std::string encode_message(const Message& message) {
    WireWriter writer;
    writer.put(message);
    return std::move(writer.bytes);
}

template <class Message>
std::optional<Message> decode_message(std::string_view bytes) {
    try {
        WireReader reader(bytes);
        auto message = reader.next<Message>();
        return reader.is_at_end() ? std::optional(std::move(message)) : std::nullopt;
    } catch (const CorruptMessage&) {
        return std::nullopt;
    }
}

} // namespace

std::string encode(const Request& request) {
    return encode_message(request);
}

std::string encode(const Reply& reply) {
    return encode_message(reply);
}

std::optional<Request> decode_request(std::string_view bytes) {
    return decode_message<Request>(bytes);
}

std::optional<Reply> decode_reply(std::string_view bytes) {
    return decode_message<Reply>(bytes);
}

} // namespace glibview::engine
