//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This kernel makes one filtered frame at a time, bit for bit as filter.go does. It is as quick
// as each output can feed back into the next, so wider instructions would not help.
//
//	DI  out          X14 the position's fraction, at the top of 32 bits; X13 its step
//	CX  frames left  X12, X11, X10 the filter's input, first and second
//	SI  pcm          X9 the last output; X8 the one before
//	AX  position     X7 the gain's base; X6 its step; X5 frames of the ramp done
//	BX  step         X4 the offset; X3 the ceiling, squared

DATA  firstWeight<>(SB)/8, $const_fullWeight
GLOBL firstWeight<>(SB), RODATA|NOPTR, $16

DATA  ones<>+0(SB)/4, $1.0
DATA  ones<>+4(SB)/4, $1.0
GLOBL ones<>(SB), RODATA|NOPTR, $16

// func addFilteredSSE2(out *float32, frames int, pcm unsafe.Pointer, at, step position, gain *slope, done int, f *filter, past *[2]float32, offset, ceiling float32)
TEXT ·addFilteredSSE2(SB), NOSPLIT, $0-80
	MOVQ     out+0(FP), DI
	MOVQ     frames+8(FP), CX
	MOVQ     pcm+16(FP), SI
	MOVQ     at+24(FP), AX
	MOVQ     step+32(FP), BX
	MOVL     AX, X14
	PSLLL    $(32-const_fractionBits), X14
	MOVL     BX, X13
	PSLLL    $(32-const_fractionBits), X13
	MOVQ     gain+40(FP), R9
	MOVQ     slope_base(R9), X7
	MOVQ     slope_step(R9), X6
	XORPS    X5, X5
	CVTSQ2SS done+48(FP), X5
	UNPCKLPS X5, X5
	MOVQ     f+56(FP), R9
	MOVSS    filter_input(R9), X12
	MOVSS    filter_first(R9), X11
	MOVSS    filter_second(R9), X10
	MOVQ     past+64(FP), R9
	MOVSS    0(R9), X9
	MOVSS    4(R9), X8
	MOVSS    offset+72(FP), X4
	MOVSS    ceiling+76(FP), X3
	MULSS    X3, X3
	PCALIGN  $64

frame:
	// Interpolate: one multiply-add of words weighs the two neighboring samples.
	MOVQ     AX, R8
	SHRQ     $const_fractionBits, R8
	MOVL     (SI)(R8*2), X0
	PSHUFLW  $0x55, X14, X1
	PSRLW    $1, X1
	PXOR     firstWeight<>(SB), X1
	PMADDWL  X1, X0
	CVTPL2PS X0, X0
	ADDQ     BX, AX
	PADDL    X13, X14

	// Filter.
	MULSS  X12, X0
	ADDSS  X4, X0
	MULSS  X10, X8
	ADDSS  X8, X0
	MOVAPS X9, X8
	MULSS  X11, X9
	ADDSS  X0, X9

	// Apply the gain to both sides at once, and add to out.
	PSHUFD $0, X9, X0
	MOVAPS X6, X1
	MULPS  X5, X1
	ADDPS  X7, X1
	ADDPS  ones<>(SB), X5
	MULPS  X0, X1
	MOVQ   (DI), X2
	ADDPS  X2, X1
	MOVQ   X1, (DI)
	ADDQ   $8, DI

	MULSS   X0, X0
	UCOMISS X3, X0
	JHI     clip

next:
	DECQ  CX
	JGT   frame
	MOVSS X9, 0(R9)
	MOVSS X8, 4(R9)
	RET

clip:
	MOVL X9, R8
	ANDL $0x80000000, R8
	ORL  ceiling+76(FP), R8
	MOVL R8, X9
	JMP  next
