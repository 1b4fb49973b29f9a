# Writes OUTPUT, the C++ that holds the files named in the file LIST, each as name=path.
file(READ ${LIST} files)
string(STRIP "${files}" files)
set(code "#include \"base/embedded.hpp\"\n\nstd::string_view glibview::embedded_file(std::string_view name) {\n")
foreach(entry IN LISTS files)
    string(REGEX MATCH "^([^=]*)=(.*)$" _ "${entry}")
    set(name ${CMAKE_MATCH_1})
    file(READ "${CMAKE_MATCH_2}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND code
        "    if (name == \"${name}\") {\n"
        "        static const unsigned char bytes[] = {${bytes}0};\n"
        "        return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1};\n"
        "    }\n")
endforeach()
file(WRITE ${OUTPUT} "${code}    return {};\n}\n")
