#pragma once

#include "app/panels/parts.hpp"
#include "base/code_index.hpp"

namespace glibview::app {

enum class Dialog { none, hardcopy, preset, code, keys };

struct SizeChoice {
    std::string label;
    glm::ivec2 size{1};
};

struct HardcopyModel {
    std::string name;
    std::string name_hint; ///< Says which formats there are, and where the file will go.
    HardcopyOptions options;
    std::vector<SizeChoice> sizes;
    std::string fixed_size_text; ///< If it is not empty, it says why the size can't be chosen.
    std::string failure;
    std::string warning; ///< If it is not empty, saving would replace a file, and needs `may_replace`.
    std::string save_label;
    bool is_drawing = false;
};

struct PresetModel {
    std::string name;
    std::string hint;
    std::string failure;
    std::string warning; ///< If it is not empty, saving would replace a preset, and needs `may_replace`.
    std::string save_label;
};

struct KeyLine {
    std::string keys;
    std::string meaning;
};

struct KeysModel {
    std::vector<KeyLine> commands;
    std::vector<KeyLine> letters;
    std::vector<KeyLine> gestures; ///< In these, `keys` names a movement, and `meaning` says how to make it.
};

/// At most one of these is set. command::CloseDialog closes it.
struct DialogsModel {
    std::optional<HardcopyModel> hardcopy;
    std::optional<PresetModel> preset;
    std::optional<CodeEntry> code; ///< It has no blocks if the index lacks the code.
    std::optional<KeysModel> keys;

    bool is_any_open() const { return hardcopy || preset || code || keys; }
};

DialogsModel dialogs_model(const Workspace& workspace);

void show_hardcopy_form(Workspace& workspace);
void show_preset_form(Workspace& workspace);
/// Reports the hardcopy that is being made, once it has been written or has failed.
void poll_hardcopy(Workspace& workspace);

} // namespace glibview::app
