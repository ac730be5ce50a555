//! Puts one viewer's snapshots together from its audience's bytes.

use std::cmp::Reverse;
use std::time::Duration;

use myriad_protocol::pages::{self, Basis};
use myriad_protocol::shots::{self, MAX_PER_DATAGRAM, SHOT_BYTES};
use myriad_protocol::snapshot::Snapshot;
use myriad_protocol::{Camera, Chart, Limits, ReplicaReport};

use crate::audience::Audience;
use crate::findings::{Findings, Subscription};
use crate::history::{Bookmark, HistoryLog, Scope};
use crate::interest::{self, Interest, PageBudget};
use crate::pace::{Pace, SnapshotBudget};
use crate::thinning::Thinning;
use crate::{Budget, DELTA_SHARE, Parcel, ViewerId, Visibility};

/// The most of a viewer's rate that shots may take.
const SHOT_SHARE: f32 = 0.1;
/// The same for graphs and events, which matters only while a late joiner catches up.
const HISTORY_SHARE: f32 = 0.1;

pub(crate) struct Viewer {
    pub visibility: Visibility,
    /// Those of the audience that it last read.
    limits: Limits,
    pub pace: Pace,
    pub subscription: Subscription,
    /// By zone.
    interests: Vec<Interest>,
    /// The latest, until the interests have been weighed by it.
    camera: Option<Camera>,
    has_chart: bool,
    /// It has missed a snapshot, or never had one, so deltas are of no use to it.
    pub needs_reset: bool,
    /// Its last snapshot was a flashback's.
    pub is_rewound: bool,
    thinning: Option<Box<Thinning>>,
    bookmark: Bookmark,
    pages: Vec<u8>,
}

impl Viewer {
    pub(crate) fn new(budget: Budget, chart: &Chart) -> Self {
        Self {
            visibility: Visibility::Spectator,
            limits: Limits::default(),
            pace: Pace::new(budget),
            subscription: Subscription::for_viewer(),
            interests: vec![Interest::NONE; chart.planets.len()],
            camera: None,
            has_chart: false,
            needs_reset: true,
            is_rewound: false,
            thinning: None,
            bookmark: Bookmark::default(),
            pages: Vec::new(),
        }
    }

    /// A camera that is not sound is ignored.
    pub(crate) fn set_camera(&mut self, camera: Camera) {
        self.camera = Some(camera).filter(Camera::is_sound).or(self.camera);
    }

    pub(crate) fn hear(&mut self, report: &ReplicaReport, min_rtt: Duration) {
        self.pace.hear(report.applied, min_rtt);
        for &(zone, page) in &report.damaged {
            if let Some(interest) =
                self.interests.get_mut(zone.index()).filter(|it| page < it.until)
            {
                (interest.until, interest.owes_trim) = (page, true);
            }
        }
    }

    /// `None` for a viewer that is too far behind. Nothing is queued for it.
    pub(crate) fn serve(
        &mut self,
        id: ViewerId,
        audience: &mut Audience,
        history_log: &HistoryLog,
        findings: &Findings,
        now: Duration,
    ) -> Option<Parcel> {
        self.needs_reset |=
            std::mem::replace(&mut self.limits, audience.strategic.limits()) != self.limits;
        let budget =
            self.pace.next_budget(now).filter(|_| !self.needs_reset || self.pace.has_caught_up());
        let Some(budget) = budget else {
            self.skip();
            return None;
        };
        let reset = std::mem::take(&mut self.needs_reset);
        if reset {
            self.subscription.forget();
            self.pace.restart(audience.strategic_whole().len());
            self.interests
                .iter_mut()
                .for_each(|it| *it = Interest { weight: it.weight, ..Interest::NONE });
        }
        if let Some(camera) = self.camera.take() {
            interest::weigh(&mut self.interests, &audience.chart, camera);
        }

        let mut strategic = self.strategic(audience, reset, budget);
        let strategic_cost = self.thinning.as_ref().map_or(audience.strategic_cost, |it| it.cost);
        if !budget.is_behind {
            let alliance = audience.strategic.fog.as_ref().map(|fog| fog.alliance);
            let scope = Scope { alliance, until: audience.stamp.tick };
            let share = (budget.share * HISTORY_SHARE) as usize;
            history_log.write(&mut self.bookmark, scope, share, &mut strategic);
        }
        let for_pages = PageBudget {
            load: (budget.share * DELTA_SHARE - strategic_cost - self.subscription.cost).max(0.0),
            bytes: budget.limit.saturating_sub(strategic.len() + Snapshot::OVERHEAD_BYTES),
            largest_page: if budget.is_behind { 0 } else { (budget.share * 2.0) as usize },
        };
        let is_saving_up = interest::choose(&mut self.interests, &audience.zones, &for_pages);
        self.write_pages(audience);

        // A page that waits for bytes gets the shots' share of every other snapshot.
        let may_shoot =
            !budget.is_behind && (!is_saving_up || audience.stamp.tick.0.is_multiple_of(2));
        let shot_bytes = for_pages
            .bytes
            .saturating_sub(self.pages.len())
            .min((budget.share * SHOT_SHARE) as usize);
        let shots = may_shoot.then(|| self.pick_shots(audience, shot_bytes / SHOT_BYTES)).flatten();

        let stamp = audience.stamp;
        let mut stream =
            Snapshot { stamp, reset, strategic: &strategic, pages: &self.pages }.frame();
        if !budget.is_behind {
            stream.extend(self.subscription.news(findings, stamp.tick, budget.share));
        }
        self.pace.spend(stream.len(), shots.as_ref().map_or(0, Vec::len));
        if !std::mem::replace(&mut self.has_chart, true) {
            stream.splice(..0, audience.chart_frame.iter().copied());
        }
        let delivered_rate = self.pace.delivered_rate() as u32;
        let (stream, shots) = (stream.into(), shots.map(Into::into));
        Some(Parcel { viewer: id, stream, shots, delivered_rate })
    }

    /// Its pages are lost. So is its strategic state, unless there is a copy to go on from.
    fn skip(&mut self) {
        self.needs_reset |= self.thinning.is_none();
        for interest in &mut self.interests {
            let owes_trim = interest.owes_trim || interest.count > 0;
            *interest = Interest { weight: interest.weight, owes_trim, ..Interest::NONE };
        }
    }

    fn strategic(
        &mut self,
        audience: &mut Audience,
        reset: bool,
        budget: SnapshotBudget,
    ) -> Vec<u8> {
        let mut out = Vec::new();
        match self.thinning.take().filter(|_| !reset) {
            Some(mut thinning) => {
                self.thinning =
                    thinning.write(audience, self.visibility, budget, &mut out).then_some(thinning);
            }
            None => {
                let shared =
                    if reset { audience.strategic_whole() } else { &audience.strategic_delta };
                out.extend_from_slice(shared);
                self.thinning = Thinning::if_needed(audience, budget.share, out.len());
            }
        }
        out
    }

    fn write_pages(&mut self, audience: &mut Audience) {
        self.pages.clear();
        for (interest, zone) in self.interests.iter_mut().zip(&mut audience.zones) {
            if std::mem::take(&mut interest.owes_trim) {
                let first = zone.prefixes.get(interest.kept).map_or(interest.until, |it| it.key);
                pages::write_trim(&mut self.pages, zone.id, first);
            }
            let deltas = &zone.deltas[..zone.prefix(interest.kept).delta_bytes];
            if !deltas.is_empty() {
                pages::write_deltas(&mut self.pages, zone.id, deltas);
            }
            for index in interest.kept..interest.count {
                let id = zone.id;
                let whole =
                    zone.whole(index, &Basis::new(&audience.chart, id, audience.stamp.tick));
                if !whole.is_empty() {
                    pages::write_whole(&mut self.pages, id, whole);
                }
            }
        }
    }

    /// Up to `quota` shots, shared among the zones as the pages' bytes are.
    fn pick_shots(&self, audience: &Audience, quota: usize) -> Option<Vec<u8>> {
        let quota = quota.min(MAX_PER_DATAGRAM);
        let zones = self.interests.iter().zip(&audience.zones);
        let zones = zones.filter(|(_, zone)| !zone.shot_records.is_empty());
        let mut zones: Vec<_> =
            zones.map(|(interest, zone)| (interest.weight, &zone.shot_records[..])).collect();
        if zones.len() > quota {
            let worth = |&(weight, records): &(f32, &[u8])| weight * records.len() as f32;
            zones.select_nth_unstable_by_key(quota, |zone| Reverse(worth(zone).to_bits()));
            zones.truncate(quota);
        }
        // Zones with few shots for their weight go first, and leave what they cannot use.
        zones.sort_by_key(|(weight, records)| (records.len() as f32 / weight).to_bits());
        let mut weight_left: f32 = zones.iter().map(|(weight, _)| weight).sum();
        let mut picked = Vec::with_capacity(quota * SHOT_BYTES);
        for (weight, records) in zones {
            let left = quota - picked.len() / SHOT_BYTES;
            let share = ((left as f32 * weight / weight_left + 0.5) as usize).min(left);
            picked.extend_from_slice(&records[..records.len().min(share * SHOT_BYTES)]);
            weight_left -= weight;
        }
        (!picked.is_empty()).then(|| shots::datagram(audience.stamp.tick, &picked))
    }
}
