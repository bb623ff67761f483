//! Results on their way out, through pointers that C provides.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;

use crate::status::{Outcome, Refusal, SERENO_ERROR_ARGUMENT, required};
use crate::text::c_string;

/// No struct will grow this far, so a larger size is a mistake, and not one to write through.
const LARGEST_STRUCT_BYTES: usize = 4096;

/// The caller's copy of a struct, which may be from an older or a newer header than ours.
pub(crate) struct Record<T> {
    start: *mut T,
    size_bytes: usize,
}

/// A struct that may gain fields at its end. It has no padding.
pub(crate) trait Growing {
    /// How much of it the first header had. This never changes.
    const FIRST_SIZE_BYTES: usize;
}

impl<T: Growing> Record<T> {
    /// # Safety
    ///
    /// `start` is null, or `size_bytes` from it may be written for as long as this lives.
    pub unsafe fn new(start: *mut T, size_bytes: usize) -> Outcome<Self> {
        if start.is_null() {
            return Err(Refusal::null("out"));
        }
        if !(T::FIRST_SIZE_BYTES..=LARGEST_STRUCT_BYTES).contains(&size_bytes) {
            let message =
                format!("`out_size` is {size_bytes}, which is not the size of the struct");
            return Err(Refusal::Failed(SERENO_ERROR_ARGUMENT, message));
        }
        Ok(Self { start, size_bytes })
    }

    /// Writes the fields that both sides know, and zeroes those that only the caller does.
    pub fn write(self, value: T) -> Outcome {
        let start = self.start.cast::<u8>();
        // SAFETY: `new` was promised `size_bytes`, `value` is ours, and bytes need no alignment.
        unsafe {
            start.write_bytes(0, self.size_bytes);
            start.copy_from_nonoverlapping(
                ptr::from_ref(&value).cast(),
                self.size_bytes.min(size_of::<T>()),
            );
        }
        Ok(())
    }
}

/// Where a call puts something that the caller must free. It is null unless the call succeeds.
pub(crate) struct Out<'call, T>(&'call mut *mut T);

impl<'call, T> Out<'call, T> {
    pub fn new(place: Option<&'call mut MaybeUninit<*mut T>>, argument: &str) -> Outcome<Self> {
        Ok(Self(required(place, argument)?.write(ptr::null_mut())))
    }

    pub fn give(self, handle: T) -> Outcome {
        *self.0 = Box::into_raw(Box::new(handle));
        Ok(())
    }
}

impl Out<'_, c_char> {
    pub fn give_text(self, text: &str) -> Outcome {
        *self.0 = c_string(text).into_raw();
        Ok(())
    }
}

/// Writes a plain value. Without one, the call returns `SERENO_NONE`.
pub(crate) fn put<T>(out: Option<&mut MaybeUninit<T>>, value: Option<T>) -> Outcome {
    required(out, "out")?.write(value.ok_or(Refusal::Nothing)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct that began with two fields and has gained a third.
    impl Growing for [u32; 3] {
        const FIRST_SIZE_BYTES: usize = 8;
    }

    #[test]
    fn an_old_program_gets_only_its_fields_and_a_new_one_gets_zeroes() {
        for (size_bytes, expected) in
            [(8, [1, 2, 9, 9, 9]), (12, [1, 2, 3, 9, 9]), (16, [1, 2, 3, 0, 9])]
        {
            let mut memory = [9_u32; 5];
            // SAFETY: `memory` is larger than every size here.
            let record = unsafe { Record::<[u32; 3]>::new(memory.as_mut_ptr().cast(), size_bytes) };
            assert!(record.and_then(|record| record.write([1, 2, 3])).is_ok());
            assert_eq!(memory, expected);
        }
    }
}
