# program.js and program.wasm, from which page/ makes glibview.html.
glibview_layer(web USES base dap pack render system engine tuning app protocol)
add_executable(program web/main.cpp)
target_link_libraries(program PRIVATE glibview_web embind)
glibview_warnings(program)
target_link_options(program PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_NAME=createGlibview -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=GL
    -sDYNAMIC_EXECUTION=0 # The page forbids eval().
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
    -Wno-version-check) # conda-forge lacks the release of binaryen that this Emscripten names.
