package main

// matrix is a table of numbers. Its element (r, c) is data[r*rowStride+c*columnStride].
type matrix struct {
	rows, columns           int
	rowStride, columnStride int
	data                    []float32
}

func newMatrix(rows, columns int) matrix {
	return matrix{rows: rows, columns: columns, rowStride: columns, columnStride: 1, data: make([]float32, rows*columns)}
}

// row is for a matrix that is not transposed.
func (m matrix) row(r int) []float32 { return m.data[r*m.rowStride:][:m.columns] }

// transposed shares the matrix's data.
func (m matrix) transposed() matrix {
	return matrix{rows: m.columns, columns: m.rows, rowStride: m.columnStride, columnStride: m.rowStride, data: m.data}
}

// tile is the size of the squares in which a product is made. Its rows and columns must be multiples of it.
const tile = 8

// multiply sets product to a times b. Only a may be transposed.
func multiply(product, a, b matrix) {
	for c := 0; c < product.columns; c += tile {
		for r := 0; r < product.rows; r += tile {
			multiplyTile(product.data[r*product.columns+c:], a.data[r*a.rowStride:], b.data[c:],
				a.columns, a.rowStride, a.columnStride, b.columns)
		}
	}
}

// multiplyTile makes one tile of a product. The rows of the product and of b are width long.
var multiplyTile = portableTile

func portableTile(product, a, b []float32, depth, rowStride, columnStride, width int) {
	for r := range tile {
		var sums [tile]float32
		for k := range depth {
			x := a[r*rowStride+k*columnStride]
			for c, y := range b[k*width:][:tile] {
				sums[c] += x * y
			}
		}
		copy(product[r*width:], sums[:])
	}
}
