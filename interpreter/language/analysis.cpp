#include "language/analysis.hpp"

#include "base/limits.hpp"

#include <algorithm>

namespace glibview::language {

Analysis::Analysis(std::shared_ptr<const load::LoadedScene> loaded, const OverlayFiles& files)
    : loaded_(std::move(loaded)) {
    const auto add = [&](const Source& file) {
        if (!loaded_->dependencies.contains(file->path()) || paths_.contains(file))
            return;
        const Path& path = paths_[file] = files.canonical(file->path());
        texts_.emplace(path, file);
    };
    if (has_scene())
        add(loaded_->scene.source);
    for (const auto& shaders : loaded_->shaders) {
        if (shaders)
            std::ranges::for_each(shaders->files, add);
    }
}

Source Analysis::text_at(const Path& path) const {
    const auto found = texts_.find(path);
    return found == texts_.end() ? nullptr : found->second;
}

const Path* Analysis::path_of(const Source& file) const {
    const auto found = paths_.find(file);
    return found == paths_.end() ? nullptr : &found->second;
}

StageUse Analysis::first_use_of(const Path& path) const {
    for (std::size_t program = 0; program < loaded_->shaders.size(); ++program) {
        if (!loaded_->shaders[program])
            continue;
        for (const auto& shader : loaded_->shaders[program]->shaders.items) {
            for (glsl::Index file = 0; shader && file < shader->files.size(); ++file) {
                if (const Path* its = path_of(shader->files[file]); its != nullptr && *its == path)
                    return {program, shader.get(), file};
            }
        }
    }
    return {};
}

const glib::SyntaxTree& Analysis::tree() const {
    if (!tree_)
        tree_ = has_scene() ? glib::parse_tree(loaded_->scene.source) : glib::SyntaxTree();
    return *tree_;
}

const glsl::Tokenized& Analysis::typed_tokens(const Source& file) const {
    const auto [entry, is_new] = typed_tokens_.try_emplace(file);
    if (is_new)
        entry->second = glsl::tokenize(file->text(), 0, limits::shader_tokens, spliced_text_);
    return entry->second;
}

const std::vector<Location>& Analysis::comments_in(const Source& file) const {
    if (has_scene() && file == loaded_->scene.source)
        return tree().comments;
    const auto [entry, is_new] = comments_.try_emplace(file);
    if (is_new) {
        for (const glsl::Comment& comment : typed_tokens(file).comments)
            entry->second.push_back({file, comment.offset, comment.length});
    }
    return entry->second;
}

const SymbolIndex& Analysis::symbols() const {
    if (!symbols_)
        symbols_ = index_symbols(*this);
    return *symbols_;
}

bool Document::is_in_comment(std::size_t offset) const {
    return std::ranges::any_of(analysis->comments_in(text), [&](const Location& comment) {
        const bool is_closed = comment.text().starts_with("/*") && comment.text().ends_with("*/");
        return offset > comment.offset && offset < comment.end().offset + (is_closed ? 0 : 1);
    });
}

} // namespace glibview::language
