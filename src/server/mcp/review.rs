//! A review that leads with what a teacher would say.

use rmcp::model::CallToolResult;
use serde_json::{Value, json};

use super::{Tools, readable, result};
use crate::api::operations::review::{GradedPly, Review, ReviewReply};
use crate::api::{Fields, Result};
use crate::server::scheduler::Client;

impl Tools {
    pub(super) async fn review(&self, mut fields: Fields, client: Client) -> Result<CallToolResult> {
        // Under a strict schema a model must send a number, so 0 stands for none.
        let ply = fields.take("ply").filter(|ply| !ply.is_null() && *ply != 0);
        let is_of_one_move = ply.is_some();
        fields.add("ply", ply.unwrap_or_default());
        let review = self.answer::<Review>(fields, client).await?;
        let prose = if is_of_one_move { review.plies.iter().map(explain).collect() } else { lessons(&review) };

        let mut reply = json!({"in_short": prose});
        json!(review).as_object().into_iter().flatten().for_each(|(name, value)| reply[name] = value.clone());
        // The details of every move would fill the model's context. It can ask for those of one.
        if !is_of_one_move && let Value::Array(plies) = &mut reply["plies"] {
            for ply in plies.iter_mut().filter_map(Value::as_object_mut) {
                ply.retain(|name, _| !["points", "args"].contains(&name.as_str()));
            }
        }
        Ok(result(format!("{prose}\n{}", readable(&review.game)), &reply))
    }
}

fn lessons(ReviewReply { summary, .. }: &ReviewReply) -> String {
    let mut lines = Vec::from_iter(summary.turning_point.map(|ply| format!("The game turned at ply {ply}.")));
    lines.extend(summary.lessons.iter().map(|lesson| format!("Ply {}: {}", lesson.ply, lesson.text)));
    if summary.lessons.is_empty() {
        lines.push("No move stands out as one to learn from.".into());
    }
    lines.join("\n") + "\nTo explain one move, call review again with its `ply`."
}

fn explain(graded: &GradedPly) -> String {
    let GradedPly { ply, side, column, grade, .. } = graded;
    let mut sentences = vec![format!("Ply {ply}: {side} played column {column}, which is graded `{grade}`.")];
    sentences.extend(graded.text.iter().chain(graded.points.iter().map(|point| &point.text)).cloned());
    sentences.extend(graded.refutation.iter().map(|line| format!("Best play from there is the columns {line}.")));
    sentences.join(" ")
}
