#include "glsl/instrument/search_focus.hpp"

#include "base/limits.hpp"
#include "glsl/instrument/reanalyse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace glibview::glsl {
namespace {

/// About how many expressions each widening adds. They take llvmpipe a tenth of a second to compile.
constexpr std::size_t focus_budget = 250;
/// A function with more expressions than this is recorded a part at a time, from its end.
constexpr std::size_t longest_whole_function = 3 * focus_budget;

const Declaration& definition_of(const Shader& shader, Index function) {
    return *std::ranges::find(shader.declarations, shader.functions[function].body, &Declaration::body);
}

/// How many times a driver inlines a function. The count stops growing when it is far past any budget.
std::size_t inlined_copies(const Shader& shader, Index function, std::map<Index, std::size_t>& known) {
    const auto [entry, is_new] = known.try_emplace(function, function == shader.main ? 1 : 0);
    for (const Expression& call : is_new ? std::span(shader.expressions) : std::span<const Expression>()) {
        if (call.function == function && call.caller != none)
            entry->second =
                std::min(entry->second + inlined_copies(shader, call.caller, known), limits::shader_tokens);
    }
    return entry->second;
}

/// True for an assignment that a caller of its function can see.
bool writes_outwards(const Shader& shader, const Expression& expression) {
    if (expression.kind != Expression::Kind::assignment && expression.kind != Expression::Kind::increment)
        return false;
    const Index variable = shader.variable_of(shader.operand(expression, 0));
    return variable != none && (shader.variables[variable].storage >= Storage::global ||
                                shader.variables[variable].direction != ParameterDirection::in);
}

/// Marks the tokens of the conditions that decide whether a `discard` or an EmitVertex() is reached.
std::vector<bool> find_deciding_tokens(const Shader& shader) {
    std::set<Index> functions;
    for (const Statement& statement : shader.statements) {
        if (statement.kind == Statement::Kind::discard ||
            (statement.expression != none && shader.expressions[statement.expression].calls("EmitVertex")))
            functions.insert(statement.function);
    }
    std::vector<bool> decides(shader.tokens.size());
    for (const Statement& statement : shader.statements) {
        if (statement.children.empty() || statement.expression == none ||
            !functions.contains(statement.function))
            continue;
        const TokenRange condition = shader.expressions[statement.expression].tokens;
        std::fill(decides.begin() + condition.begin, decides.begin() + condition.end, true);
    }
    return decides;
}

} // namespace

SearchFocus::SearchFocus(std::shared_ptr<const ShaderProgram> program, scene::Stage stage)
    : original_(std::move(program)), stage_(stage), calls_(original().functions.size()),
      sizes_(original().functions.size()) {
    const Shader& shader = original();
    for (const Expression& expression : shader.expressions) {
        if (expression.caller == none)
            continue;
        ++sizes_[expression.caller];
        // Code that didn't parse can't be copied safely.
        if (expression.function != none && shader.functions[expression.function].body != none &&
            !shader.syntax_error)
            calls_[expression.caller].emplace(expression.token, expression.function);
    }
    open_calls({});
    unfold();
}

Index SearchFocus::function_at(const CallPath& path) const {
    Index function = original().main;
    for (const Index token : path)
        function = calls_[function].at(token);
    return function;
}

/// Opens a call and, as far as the budget goes, the calls below it. One chain is followed to its bottom
/// first, since a value that is 0 throughout can be followed down any of them.
void SearchFocus::open_calls(const CallPath& first) {
    std::size_t spent = 0;
    const auto open = [&](const CallPath& path) {
        const Index function = function_at(path);
        if (!open_paths_.insert(path).second)
            return;
        spent += std::min(sizes_[function], focus_budget);
        if (sizes_[function] > longest_whole_function)
            open_expressions(function, none);
    };
    open(first);
    for (CallPath chain = first;
         !first.empty() && !calls_[function_at(chain)].empty() && spent < 2 * focus_budget; open(chain))
        chain.push_back(calls_[function_at(chain)].rbegin()->first);
    for (std::deque<CallPath> waiting{first}; !waiting.empty(); waiting.pop_front()) {
        for (const auto& [token, callee] : calls_[function_at(waiting.front())]) {
            CallPath path = waiting.front();
            path.push_back(token);
            if (!open_paths_.contains(path) && spent + sizes_[callee] > focus_budget)
                continue;
            open(path);
            waiting.push_back(std::move(path));
        }
    }
}

/// Opens the last expressions of a function that start no later than a token. A search goes backwards, so it
/// will want those next.
void SearchFocus::open_expressions(Index function, Index last_token) {
    std::size_t left = 2 * focus_budget;
    for (auto one = original().expressions.rbegin(); one != original().expressions.rend() && left > 0;
         ++one) {
        if (one->caller == function && one->tokens.begin <= last_token) {
            open_tokens_.insert(one->token);
            --left;
        }
    }
}

/// Opens a function of the unfolded shader that is reached by no known path, with the arguments of its calls.
void SearchFocus::open_every_copy(Index function) {
    const Shader& shader = unfolded();
    std::vector<Index> tokens;
    for (const Expression& expression : shader.expressions) {
        if (expression.caller == function ||
            (expression.parent != none && shader.expressions[expression.parent].function == function))
            tokens.push_back(original_tokens_[expression.token]);
    }
    std::map<Index, std::size_t> known;
    if (inlined_copies(shader, function, known) * tokens.size() <= 4 * focus_budget)
        open_tokens_.insert(tokens.begin(), tokens.end());
}

bool SearchFocus::widen(Index expression) {
    const Shader& shader = unfolded();
    const Expression& wanted = shader.expressions[expression];
    const Index token = original_tokens_[wanted.token];
    const bool is_recorded_call =
        wanted.function != none && std::ranges::binary_search(operands_, expression);
    const std::size_t before = open_paths_.size() + open_tokens_.size();
    if (const auto path = paths_.find(wanted.caller); path == paths_.end()) {
        open_every_copy(is_recorded_call ? wanted.function : wanted.caller);
    } else if (!is_recorded_call) {
        open_expressions(
            function_at(path->second),
            original_tokens_
                [shader.expressions[wanted.parent == none ? expression : wanted.parent].tokens.end - 1]);
    } else if (calls_[function_at(path->second)].contains(token)) {
        CallPath longer = path->second;
        longer.push_back(token);
        open_calls(longer);
    }
    if (open_paths_.size() + open_tokens_.size() == before)
        return false;
    unfold();
    return true;
}

/// Moves main() to the end of the text, after a renamed copy of a function for each open call.
void SearchFocus::unfold() {
    const Shader& shader = original();
    Preprocessed text = copy_tokens(shader);
    text.tokens.clear();
    original_tokens_.clear();
    std::map<CallPath, std::string_view> names;
    const auto append = [&](TokenRange range, const std::map<Index, std::string_view>& renamed = {}) {
        for (Index token = range.begin; token < range.end; ++token) {
            original_tokens_.push_back(token);
            text.tokens.push_back(shader.tokens[token]);
            if (const auto name = renamed.find(token); name != renamed.end())
                text.tokens.back().text = name->second;
        }
    };
    const TokenRange main = definition_of(shader, shader.main).tokens;
    const Index end = size_of(shader.tokens) - 1;
    append({0, main.begin});
    append({main.end, end});
    // In reverse order, a path comes after all that continue it, so each function follows those that it
    // calls.
    for (auto path = open_paths_.rbegin(); path != open_paths_.rend(); ++path) {
        const Index function = function_at(*path);
        const Declaration& definition = definition_of(shader, function);
        names[*path] = path->empty() ? "main"
                                     : std::string_view(text.synthesized_text->emplace_back(fmt::format(
                                           "{}_glv_call{}", shader.functions[function].name, names.size())));
        std::map<Index, std::string_view> renamed{{definition.declarators[0].name, names[*path]}};
        for (const auto& [token, callee] : calls_[function]) {
            CallPath longer = *path;
            longer.push_back(token);
            if (const auto name = names.find(longer); name != names.end())
                renamed.emplace(token, name->second);
        }
        append(definition.tokens, renamed);
    }
    append({end, end + 1});
    unfolded_ = reanalyse(*original_, stage_, std::move(text));

    paths_.clear();
    for (const auto& [path, name] : names) {
        const auto function = std::ranges::find(unfolded().functions, name, &Function::name);
        paths_.emplace(static_cast<Index>(function - unfolded().functions.begin()), path);
    }
    choose_operands();
}

void SearchFocus::choose_operands() {
    const Shader& shader = unfolded();
    const std::vector<bool> decides = find_deciding_tokens(shader);
    operands_.clear();
    for (Index i = 0; i < shader.expressions.size(); ++i) {
        const Expression& expression = shader.expressions[i];
        const auto path = paths_.find(expression.caller);
        const bool is_open =
            path != paths_.end() && sizes_[function_at(path->second)] <= longest_whole_function;
        if (is_open || decides[expression.token] ||
            open_tokens_.contains(original_tokens_[expression.token]) || writes_outwards(shader, expression))
            operands_.push_back(i);
    }
}

} // namespace glibview::glsl
