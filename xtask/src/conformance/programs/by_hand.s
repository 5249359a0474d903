# What people write and compilers do not. It is linked and compared, but not run.

        .equ    WORDS, 4
        .set    BYTES, WORDS * 8
count = 0

        .macro  save first, rest:vararg
        sd      \first, 8 * count(sp)
count = count + 1
        .ifnb   \rest
        save    \rest
        .endif
        .endm

        .macro  spin register=t0, times:req
        li      \register, \times
.Lspin\@:
        addi    \register, \register, -1
        bnez    \register, .Lspin\@
        .endm

        .text
        .globl  main
        .type   main, @function
main:   .cfi_startproc
        addi    sp, sp, -BYTES
        .cfi_adjust_cfa_offset BYTES
        save    ra, s0, s1
        .cfi_rel_offset ra, 0
        .cfi_remember_state
        spin    times=100000
        spin    a3, 0x123456789abcdef
        .cfi_restore_state

1:      beqz    a0, 1f; addi a0, a0, -1; j 1b
1:      blt     a0, a1, far
        beqz    a0, far
        bgtu    t0, t1, far
        la      a0, table
        lla     a1, greeting + 2
        lw      a2, table
        sd      a2, shared, t0
        fld     fa0, table, t1
        lui     a3, %hi(table + 8)
        ld      a3, %lo(table + 8)(a3)
2:      auipc   a4, %pcrel_hi(later)
        addi    a4, a4, %pcrel_lo(2b)
        call    puts
        call    later
        .irp    register, a0, a1, t6
        zext.w  \register, \register
        .endr
        .irpc   digit, 123
        slli    a0, a0, \digit
        .endr

        .option push
        .option norvc
        mv      a0, a1
        .option pop
        mv      a0, a1
        .balign 16
        .rept   1100
        add     t0, t1, t2
        .endr
far:    tail    later
        .p2align 5
later:  ret
        .cfi_endproc
        .size   main, . - main

        .section .rodata
greeting:
        .ascii  "Gr\303\274\x41\t", "\"quoted\"\n"
        .asciz  "zero"
        .string "too"
end:    .byte   1, -1, 'a', 255, end - greeting
        .align  3
        .half   0x1234, -2
        .word   1 << 31, 7 % 4, ~0 & 0xf0, 010, 0b101
        .dword  -9223372036854775807 - 1, later - main
        .float  1.5, -0.1
        .double 1e100
        .uleb128 624485, far - main
        .sleb128 -123456
        .fill   3, 2, 0xabcd
        .zero   5
        .skip   3, 0x7f
        .balign 8, 0xee
        .if     WORDS > 8
        .error  "not reached"
        .elseif WORDS == 4
        .byte   4
        .else
        .byte   0
        .endif
        .ifdef  absent
        .byte   9
        .endif

        .data
        .balign 8
table:  .quad   main, greeting + 1, puts
        .pushsection .rodata
        .word   table - .
        .popsection
        .org    64, 0x55
        .word   far - .
        .weak   optional
        .quad   optional
        .comm   shared, 16, 8
        .lcomm  private, 8
        .quad   private
