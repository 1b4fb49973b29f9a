#include "protocol/json.hpp"

#include "protocol/kinds.hpp"
#include "protocol/names.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>

namespace glibview::protocol {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* bytes_key = "$bytes";

std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace); // A user's text may not be UTF-8.
}

/// The rows of a picture as an ImageData has them, with the top one first.
std::string top_row_first(const image::Image& image) {
    const auto row_bytes = 4 * static_cast<std::size_t>(image.size.x);
    std::string rows;
    for (auto row = static_cast<std::size_t>(image.size.y); row-- > 0;)
        rows.append(reinterpret_cast<const char*>(&image.data[row * row_bytes]), row_bytes);
    return rows;
}

class JsonWriter {
public:
    /// Without `attachments`, no bytes are copied, and the JSON is good only for comparing.
    explicit JsonWriter(std::vector<std::string>* attachments) : attachments_(attachments) {}

    std::vector<std::shared_ptr<const void>> pictures;

    template <class Type>
    Json write(const Type& value) {
        if constexpr (std::is_enum_v<Type>) {
            return camel_case(enumerator_names<Type>[static_cast<std::size_t>(value)]);
        } else if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::string>) {
            return value;
        } else if constexpr (Nullable<Type>) {
            return value ? write(*value) : Json();
        } else if constexpr (Numbers<Type>) {
            return std::vector(&value[0], &value[0] + Type::length());
        } else if constexpr (is_a<Type, std::vector> || is_a<Type, std::map>) {
            Json items = Json::array();
            for (const auto& item : value)
                items.push_back(write(item));
            return items;
        } else if constexpr (is_a<Type, std::pair>) {
            return Json::array({write(value.first), write(value.second)});
        } else if constexpr (is_a<Type, std::variant>) {
            return std::visit([this](const auto& held) { return this->write_alternative(held); }, value);
        } else {
            Json object = Json::object();
            [[maybe_unused]] auto name = field_names<Type>.begin();
            std::apply([&](const auto&... fields) { (add(object, *name++, write(fields)), ...); },
                       engine::fields_of(value));
            return object;
        }
    }

    static Json write(const Path& path) {
        const std::u8string name = ("/" / path).lexically_normal().relative_path().generic_u8string();
        return std::string(name.begin(), name.end());
    }

    Json write(const Bytes& bytes) { return attach(bytes.bytes); }

    Json write(const std::shared_ptr<const image::Image>& image) {
        if (!image)
            return {};
        pictures.push_back(image);
        return {{"width", image->size.x},
                {"height", image->size.y},
                {"rgba", attachments_ != nullptr ? attach(top_row_first(*image)) : Json()}};
    }

private:
    static void add(Json& object, std::string_view name, Json value) {
        object[camel_case(name)] = std::move(value);
    }

    template <class Type>
    Json write_alternative(const Type& value) {
        Json object = write(value);
        add(object, "type", camel_case(type_name<Type>));
        return object;
    }

    Json attach(std::string bytes) {
        attachments_->push_back(std::move(bytes));
        return {{bytes_key, attachments_->size() - 1}};
    }

    std::vector<std::string>* attachments_;
};

class JsonReader {
public:
    explicit JsonReader(std::vector<std::string> attachments) : attachments_(std::move(attachments)) {}

    template <class Type>
    void read(const Json& json, Type& value) {
        if constexpr (std::is_enum_v<Type>) {
            value = static_cast<Type>(index_among(enumerator_names<Type>, json));
        } else if constexpr (std::is_floating_point_v<Type>) {
            value = json.is_null() ? NAN : json.get<Type>(); // JavaScript writes NaN and infinity as null.
        } else if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::string>) {
            json.get_to(value);
        } else if constexpr (is_a<Type, std::optional>) {
            if (!json.is_null())
                read(json, value.emplace());
        } else if constexpr (Numbers<Type>) {
            for (int index = 0; index < Type::length(); ++index)
                read(json.at(static_cast<std::size_t>(index)), value[index]);
        } else if constexpr (is_a<Type, std::vector>) {
            for (const Json& item : json)
                read(item, value.emplace_back());
        } else if constexpr (is_a<Type, std::map>) {
            for (const Json& item : json)
                read(item.at(1), value[item.at(0).get<typename Type::key_type>()]);
        } else {
            [[maybe_unused]] auto name = field_names<Type>.begin();
            std::apply([&](auto&... fields) { (read_field(json, *name++, fields), ...); },
                       engine::fields_of(value));
        }
    }

    template <class... Types>
    void read(const Json& json, std::variant<Types...>& value) {
        const std::size_t wanted =
            index_among(std::array<std::string_view, sizeof...(Types)>{type_name<Types>...}, json.at("type"));
        std::size_t index = 0;
        ((index++ == wanted ? read(json, value.template emplace<Types>()) : void()), ...);
    }

    static void read(const Json& json, Path& path) { path = to_path(json.get<std::string>()); }
    void read(const Json& json, Bytes& bytes) {
        bytes.bytes = std::move(attachments_.at(json.at(bytes_key).get<std::size_t>()));
    }

private:
    template <class Type>
    void read_field(const Json& object, std::string_view name, Type& field) {
        if (const auto found = object.find(camel_case(name)); found != object.end())
            read(*found, field);
    }

    static std::size_t index_among(std::span<const std::string_view> names, const Json& json) {
        const auto found = std::ranges::find(names, json.get<std::string>(), camel_case);
        if (found == names.end())
            throw std::out_of_range("there is no " + dump(json));
        return static_cast<std::size_t>(found - names.begin());
    }

    std::vector<std::string> attachments_;
};

template <class Message>
Result<Message> decode(Packet packet) {
    try {
        Message message;
        JsonReader(std::move(packet.attachments)).read(Json::parse(packet.text), message);
        return message;
    } catch (const Json::exception& error) {
        return Failure{error.what()};
    } catch (const std::out_of_range& error) {
        return Failure{error.what()};
    }
}

} // namespace

std::string camel_case(std::string_view name) {
    std::string camel;
    for (bool is_after_underscore = false; const char letter : name) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter != '_')
            camel += static_cast<char>(camel.empty()         ? std::tolower(code)
                                       : is_after_underscore ? std::toupper(code)
                                                             : code);
        is_after_underscore = letter == '_';
    }
    return camel;
}

Result<input::Input> decode_input(Packet packet) {
    return decode<input::Input>(std::move(packet));
}

Result<tool::Request> decode_tool_request(Packet packet) {
    return decode<tool::Request>(std::move(packet));
}

Packet encode(const tool::Reply& reply) {
    Packet packet;
    packet.text = dump(JsonWriter(&packet.attachments).write(reply));
    return packet;
}

template <class Model>
bool UpdateEncoder::has_changed(SentModel& sent, const Model& model) {
    SentModel now{"shared"};
    if constexpr (is_a<Model, std::shared_ptr>) {
        now.shared = {model};
    } else {
        JsonWriter writer(nullptr);
        now = {dump(writer.write(model)), std::move(writer.pictures)};
    }
    const SentModel before = std::exchange(sent, std::move(now));
    return before.text != sent.text || before.shared != sent.shared;
}

std::optional<Packet> UpdateEncoder::encode(const std::vector<event::Event>& events,
                                            const app::ViewModels* models, std::size_t handled) {
    Packet packet;
    JsonWriter writer(&packet.attachments);
    Json update{{"events", writer.write(events)}, {"models", Json::object()}};
    bool is_new = !events.empty();
    if (models != nullptr) {
        sent_.resize(field_names<app::ViewModels>.size());
        std::size_t index = 0;
        const auto add_if_changed = [&](const auto& model) {
            if (has_changed(sent_[index], model))
                update["models"][camel_case(field_names<app::ViewModels>[index])] = writer.write(model);
            ++index;
        };
        std::apply([&](const auto&... each) { (add_if_changed(each), ...); }, engine::fields_of(*models));
        update["handled"] = handled;
        is_new = std::exchange(handled_, handled) != handled || is_new || !update["models"].empty();
    }
    packet.text = dump(update);
    return is_new ? std::optional(std::move(packet)) : std::nullopt;
}

} // namespace glibview::protocol
