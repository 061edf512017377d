//! Conversions between our values and SQLite's.

use std::error::Error;

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteArguments, SqliteArgumentsBuffer, SqliteTypeInfo, SqliteValueRef};
use sqlx::{Arguments, Decode, Encode, Sqlite, Type};

use super::error::Result;
use crate::table::records::Day;

pub(super) type Params = sqlx::Result<SqliteArguments>;

/// The values of a statement's parameters, in order.
macro_rules! params {
    ($($value:expr),* $(,)?) => {{
        let params = Ok(Default::default());
        $(let params = $crate::store::sql::bind(params, &$value);)*
        params
    }};
}
pub(super) use params;

pub(super) fn bind<'a>(params: Params, value: impl Encode<'a, Sqlite> + Type<Sqlite>) -> Params {
    let mut params = params?;
    params.add(value).map_err(sqlx::Error::Encode)?;
    Ok(params)
}

/// Saturates, since SQLite's integers are signed.
pub(super) fn integer(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// As `CURRENT_TIMESTAMP` writes it.
pub(super) fn datetime(at: Timestamp) -> String {
    at.strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// For a stored value that only an edit by hand could have made invalid.
pub(super) fn decoded<T>(parsed: Result<T, impl Error + Send + Sync + 'static>) -> Result<T> {
    parsed.map_err(|error| sqlx::Error::Decode(error.into()).into())
}

pub(super) fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    decoded(serde_json::from_str(json))
}

pub(super) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| sqlx::Error::Encode(error.into()).into())
}

impl Type<Sqlite> for Day {
    fn type_info() -> SqliteTypeInfo {
        <String as Type<Sqlite>>::type_info()
    }
}

impl Encode<'_, Sqlite> for Day {
    fn encode_by_ref(&self, buffer: &mut SqliteArgumentsBuffer) -> Result<IsNull, BoxDynError> {
        Encode::<Sqlite>::encode(self.to_string(), buffer)
    }
}

impl<'r> Decode<'r, Sqlite> for Day {
    fn decode(value: SqliteValueRef<'r>) -> Result<Self, BoxDynError> {
        Ok(<&str as Decode<Sqlite>>::decode(value)?.parse()?)
    }
}
