//! Makes [`Samples`](crate::Samples) a source for rodio 0.23.

super::samples::impl_source!(rodio_0_23::Source);
