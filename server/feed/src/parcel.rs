//! Whom a snapshot is for, and how much they may be sent.

use bytes::Bytes;

/// Whatever number the caller knows a viewer by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewerId(pub u64);

/// The most that a viewer is sent, with the headers of QUIC, UDP and IP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget {
    bytes_per_second: u32,
}

/// One snapshot for one viewer.
#[derive(Clone, Debug)]
pub struct Parcel {
    pub viewer: ViewerId,
    /// For the snapshot stream. It must arrive, and in order.
    pub stream: Bytes,
    /// A datagram, which may be lost.
    pub shots: Option<Bytes>,
    /// The bytes per second that have lately reached the viewer.
    pub delivered_rate: u32,
}

impl Budget {
    pub const DEFAULT: Self = Self::from_kbit(1000);

    /// Anything below 16 kbit/s counts as that.
    pub const fn from_kbit(kbit_per_second: u32) -> Self {
        let kbit = if kbit_per_second < 16 { 16 } else { kbit_per_second };
        Self { bytes_per_second: kbit.saturating_mul(125) }
    }

    pub fn from_rate(bytes_per_second: f64) -> Self {
        Self::from_kbit((bytes_per_second / 125.0) as u32)
    }

    pub const fn kbit(self) -> u32 {
        self.bytes_per_second / 125
    }

    pub const fn bytes_per_second(self) -> u32 {
        self.bytes_per_second
    }
}
