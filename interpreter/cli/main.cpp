#include "cli/command_line.hpp"
#include "cli/console.hpp"

#ifdef _WIN32
// On a laptop with two GPUs, the drivers give the faster one to a program that exports these.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
#endif

int main(int argc, char** argv) {
    return static_cast<int>(glibview::cli::run_command_line(glibview::cli::start_console(argc, argv)));
}
