#pragma once

#include "archive/zip.hpp"
#include "base/memory_files.hpp"
#include "support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace glibview::test {

/// Runs `check` on what a class has handed in.
class Class : public testing::Test {
protected:
    using Contents = std::map<std::string, std::string>;

    inline static const std::string camera = "WindowSize 16 16\nLookAt 0 0 3 0 0 0 0 1 0\n";
    inline static const std::string scene = camera + "Fragment oval.frag\nProgram Oval\nSphere\n";
    inline static const std::string sound = "void main() { gl_FragColor = vec4(1., .5, 0., 1.); }\n";
    inline static const std::string broken = "void main() { gl_FragColor = oops; }\n";

    static std::string zip_of(const Contents& contents) {
        MemoryFiles files;
        for (const auto& [name, bytes] : contents)
            files.write(to_path(name), bytes);
        return *archive::write_zip(files);
    }

    void write_all(const std::string& parent, const Contents& contents) const {
        for (const auto& [name, bytes] : contents)
            folder.write(parent + "/" + name, bytes);
    }

    /// Runs `check`, and returns "student id status" for each row of the CSV.
    std::vector<std::string> check(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"check", "--json", "--jobs=1", "--csv=grades.csv"});
        ran = run_glibview(arguments, folder.path());
        scenes = nlohmann::json::parse(ran.output).at("scenes");
        csv = folder.read("grades.csv");
        std::vector<std::string> rows;
        for (std::size_t at = csv.find('\n') + 1; at < csv.size(); at = csv.find('\n', at) + 1) {
            std::string row;
            for (std::size_t end = at, commas = 0; (commas += csv[end] == ',' ? 1 : 0) < 3; ++end)
                row += csv[end] == ',' ? ' ' : csv[end];
            rows.push_back(row);
        }
        return rows;
    }

    ScratchFolder folder;
    system::ProcessResult ran;
    nlohmann::json scenes;
    std::string csv;
};

} // namespace glibview::test
