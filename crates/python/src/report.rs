//! Results that Python only reads.

/// Declares a class of read-only fields that prints them, pickles, and compares by them. Any methods follow it.
macro_rules! report {
    (
        $(#[$doc:meta])*
        struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
        $($method:tt)*
    ) => {
        $(#[$doc])*
        #[pyclass(module = "avalanche_chess", frozen, eq, get_all, from_py_object)]
        #[derive(Clone, PartialEq)]
        pub struct $name { $($(#[$field_doc])* $field: $type,)* }

        #[pymethods]
        impl $name {
            fn __repr__(this: &Bound<Self>) -> PyResult<String> {
                let fields = [$(format!("{}={:?}", stringify!($field), this.getattr(stringify!($field))?)),*];
                Ok(format!("{}({})", stringify!($name), fields.join(", ")))
            }

            fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
                Ok((this.getattr("_restore")?, (($(this.get().$field.clone(),)*),)))
            }

            #[classmethod]
            fn _restore(_class: &Bound<pyo3::types::PyType>, fields: ($($type,)*)) -> Self {
                let ($($field,)*) = fields;
                $name { $($field),* }
            }

            $($method)*
        }
    };
}

pub(crate) use report;
