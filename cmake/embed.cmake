# rg_embed(TARGET SYMBOL ROOT FILE...) links the files into TARGET as `const RgEmbeddedFile SYMBOL[]`
# (src/base/embedded.h), each named by its path under ROOT.
function(rg_embed target symbol root)
    set(table "")
    set(contents "")
    set(index 0)
    foreach(path IN LISTS ARGN)
        file(RELATIVE_PATH name "${root}" "${path}")
        string(APPEND table ".quad .Lname${index}, .Ldata${index}, .Lend${index}\n")
        string(APPEND contents
               ".Lname${index}: .asciz \"${name}\"\n.Ldata${index}: .incbin \"${path}\"\n.Lend${index}: .byte 0\n")
        math(EXPR index "${index} + 1")
    endforeach()
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.s")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
         ".section .data.rel.ro, \"aw\"\n.balign 8\n.globl ${symbol}\n${symbol}:\n${table}.quad 0, 0, 0\n.section .rodata\n${contents}.section .note.GNU-stack, \"\", @progbits\n")
    set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${ARGN}")
    target_sources(${target} PRIVATE "${source}")
endfunction()
