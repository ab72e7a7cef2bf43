//! Closing a connection whose chunked body was not read to its end.
//!
//! Once such a body is dropped, actix reads and discards the rest of it, for as long as the client likes. While it is
//! still held when the reply goes out, actix closes the connection instead.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{Error, HttpMessage};
use futures_util::{StreamExt, stream};

pub(super) async fn hold(mut request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    if !request.chunked().unwrap_or(false) {
        return next.call(request).await;
    }
    let held = Rc::new(RefCell::new(request.take_payload()));
    let lent = Rc::clone(&held);
    let payload = stream::poll_fn(move |context| lent.borrow_mut().poll_next_unpin(context)).boxed_local();
    request.set_payload(Payload::Stream { payload });
    Ok(next.call(request).await?.map_body(|_, reply| Holding { reply, _held: held }.boxed()))
}

struct Holding {
    reply: BoxBody,
    _held: Rc<RefCell<Payload>>,
}

impl MessageBody for Holding {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.reply.size()
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.reply).poll_next(context)
    }
}
