use nalgebra::DMatrix;

/// The inverse of a Hessian that a ridge penalty has made positive definite.
pub(crate) fn invert(matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let matrix = DMatrix::from_fn(matrix.len(), matrix.len(), |row, column| matrix[row][column]);
    let inverse = matrix.cholesky().expect("the penalty keeps it positive definite").inverse();
    inverse.row_iter().map(|row| row.iter().copied().collect()).collect()
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[test]
fn a_matrix_times_its_inverse_is_the_identity() {
    let matrix = vec![vec![4.0, 1.0, 2.0], vec![1.0, 3.0, 0.5], vec![2.0, 0.5, 5.0]];
    for (i, row) in invert(matrix.clone()).iter().enumerate() {
        for (j, column) in matrix.iter().enumerate() {
            assert!((dot(row, column) - f64::from(i == j)).abs() < 1e-12);
        }
    }
}
