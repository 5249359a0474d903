; Prints the primes below 256, by the sieve of Eratosthenes.

PUTC    = $ffd2                 ; Prints the character in A.
SIEVE   = $0400                 ; One byte for each number: 0 until it is struck out.

        .bss
        .org $00fb
prime:  .res 1
text:   .res 2

        .text
        .org $c000
start:  lda #<title
        sta text
        lda #>title
        sta text+1
        jsr print

        lda #0
        tax
@clear: sta SIEVE,x
        inx
        bne @clear

        ldx #2
@test:  lda SIEVE,x
        bne @next
        stx prime
        txa
@strike:
        clc
        adc prime
        bcs @show
        tay
        sta SIEVE,y
        bcc @strike
@show:  txa
        jsr decimal
        ldx prime
@next:  inx
        bne @test
        rts

; Prints A as three digits and a blank.
decimal:
        ldy #0
@digit: ldx #'0'-1
        sec
@count: inx
        sbc powers,y
        bcs @count
        adc powers,y
        pha
        txa
        jsr PUTC
        pla
        iny
        cpy #title-powers
        bne @digit
        lda #' '
        jmp PUTC

; Prints the string at `text`.
print:  ldy #0
@more:  lda (text),y
        beq @done
        jsr PUTC
        iny
        bne @more
@done:  rts

powers: .byte 100, 10, 1
title:  .asciiz "PRIMES: "
