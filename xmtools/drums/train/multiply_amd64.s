#include "textflag.h"

// ADDROW adds the row of b in Y8, times one element of a, to a row of sums.
#define ADDROW(element, sums) \
	VBROADCASTSS element, Y9; \
	VFMADD231PS  Y8, Y9, sums

#define STOREROW(sums) \
	VMOVUPS sums, (DI); \
	ADDQ    R10, DI

// func vectorTile(product, a, b []float32, depth, rowStride, columnStride, width int)
TEXT ·vectorTile(SB), NOSPLIT, $0-104
	MOVQ product_base+0(FP), DI
	MOVQ a_base+24(FP), AX
	MOVQ b_base+48(FP), BX
	MOVQ depth+72(FP), CX
	MOVQ rowStride+80(FP), R8
	MOVQ columnStride+88(FP), R9
	MOVQ width+96(FP), R10
	SHLQ $2, R8
	SHLQ $2, R9
	SHLQ $2, R10
	LEAQ (R8)(R8*2), R11 // three rows of a
	LEAQ (AX)(R8*4), DX  // the fifth row of a
	VZEROALL

next:
	VMOVUPS (BX), Y8
	ADDROW((AX), Y0)
	ADDROW((AX)(R8*1), Y1)
	ADDROW((AX)(R8*2), Y2)
	ADDROW((AX)(R11*1), Y3)
	ADDROW((DX), Y4)
	ADDROW((DX)(R8*1), Y5)
	ADDROW((DX)(R8*2), Y6)
	ADDROW((DX)(R11*1), Y7)
	ADDQ R9, AX
	ADDQ R9, DX
	ADDQ R10, BX
	DECQ CX
	JNZ  next

	STOREROW(Y0)
	STOREROW(Y1)
	STOREROW(Y2)
	STOREROW(Y3)
	STOREROW(Y4)
	STOREROW(Y5)
	STOREROW(Y6)
	STOREROW(Y7)
	VZEROUPPER
	RET
