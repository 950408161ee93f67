"""What the person adds to a review: replies, findings and questions of their own."""
