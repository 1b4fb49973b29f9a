// A user tunes, edits, saves and reopens a scene at random,
// and every control must show what they last gave it.

#include "tuning/unsaved_values.hpp"
#include "tuning_fixture.hpp"

#include <random>

namespace glibview::test::no_lost_work {
namespace {

struct ModelProgram {
    std::string name;
    int shape = 0;      ///< Each has a sphere of its own size.
    double written = 0; ///< In the file.
    double shown = 0;
};

class Student : TunedScene {
public:
    explicit Student(unsigned seed) : random_(seed) {
        programs_ = {{"P", ++shapes_, 0.25, 0.25}, {"P", ++shapes_, 0.25, 0.25}};
        edit(text());
    }

    void act() {
        ModelProgram& program = programs_[below(programs_.size())];
        const std::size_t action = below(9);
        log_ += std::to_string(action);
        switch (action) {
        case 0:
        case 1: tune(key_of(program), program.shown = fresh_number()); break;
        case 2: save(); break;
        case 3: break_or_fix_the_shader(); break;
        case 4: reopen(); break;
        default: edit_the_file(action, program);
        }
        ASSERT_TRUE(store_.store(tuning.tuned()));
        for (const ModelProgram& each : programs_)
            ASSERT_FLOAT_EQ(shown(key_of(each)), each.shown)
                << "after " << log_ << ", of " << each.shape << " in\n"
                << text();
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    double fresh_number() { return ++numbers_ / 1000.; }

    scene::ParameterKey key_of(const ModelProgram& program) const {
        const auto earlier = std::count_if(programs_.data(), &program, [&](const ModelProgram& other) {
            return other.name == program.name;
        });
        return {program.name, static_cast<int>(earlier) + 1, "u"};
    }

    std::string text() const {
        std::string all = "Fragment a.frag\n";
        for (const ModelProgram& program : programs_) {
            all += program.shape % 2 == 0
                       ? fmt::format("Program {} u <0 {} 1>\n", program.name, program.written)
                       : fmt::format("Program {} u {}\n", program.name, program.written);
            all += fmt::format("Sphere {} 3 3\n", program.shape);
        }
        return all;
    }

    /// As the window does, this passes over a version with errors.
    void load_if_sound() {
        const auto loaded = load::Loader(system::disk(), {}).load(folder / "a.glib");
        if (!is_broken_ && !loaded->diagnostics.has_errors())
            tuning.update_scene(loaded);
    }

    void save() {
        ASSERT_TRUE(tuning.save_to_file());
        for (ModelProgram& program : programs_)
            program.written = program.shown;
        load_if_sound();
    }

    void break_or_fix_the_shader() {
        is_broken_ = !is_broken_;
        load_if_sound();
    }

    void reopen() {
        store_ = tuning::UnsavedValues(state_.path(), folder / "a.glib");
        tuning = tuning::UserOverrides(*store_.restore());
        is_broken_ = false;
        reload();
    }

    void edit_the_file(std::size_t action, ModelProgram& program) {
        if (is_broken_)
            break_or_fix_the_shader();
        const auto place = programs_.begin() + (&program - programs_.data());
        const bool has_lost_its_end = std::exchange(has_lost_its_end_, false);
        if (action == 5) {
            program.written = program.shown = fresh_number();
        } else if (action == 6) {
            program.name = fmt::format("N{}", ++numbers_);
        } else if (action == 7 && programs_.size() < 6) { // A copy, above or below.
            const ModelProgram copy{program.name, shapes_ += 2 - (shapes_ + program.shape) % 2,
                                    program.written, program.written};
            // To delete the last Program and append one like it looks just like editing its shape.
            programs_.insert(place + (has_lost_its_end ? 0 : static_cast<int>(below(2))), copy);
        } else if (programs_.size() > 1) {
            has_lost_its_end_ = &program == &programs_.back();
            programs_.erase(place);
        }
        // The editor is caught at it, up to three times.
        const std::string whole = text();
        std::size_t length = 0;
        for (std::size_t left = below(4); left > 0; --left) {
            length += below(whole.size() - length);
            folder.write("a.glib", whole.substr(0, length));
            load_if_sound();
        }
        edit(whole);
    }

    std::mt19937 random_;
    std::vector<ModelProgram> programs_;
    int shapes_ = 0;
    int numbers_ = 300;
    bool is_broken_ = false;
    bool has_lost_its_end_ = false;
    ScratchFolder state_;
    tuning::UnsavedValues store_{state_.path(), folder / "a.glib"};
    std::string log_;
};

TEST(NoLostWork, ThroughEditsSavesAndReloads) {
    for (unsigned seed = 1; seed <= 100; ++seed) {
        Student student(seed);
        for (int step = 0; step < 30; ++step)
            ASSERT_NO_FATAL_FAILURE(student.act()) << "seed " << seed;
    }
}

} // namespace
} // namespace glibview::test::no_lost_work
